"""What other systems and mounts do, played by stand-ins for their system calls."""

import errno
import os
import stat
import sys
from pathlib import Path

import pytest

from lotgen.base import disk, workers
from lotgen.errors import InputError
from tests.kit.site import january, listed, night


def failing_on_folders(number):
    def fsync(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(number, os.strerror(number))

    return fsync


@pytest.mark.parametrize("number", [errno.EINVAL, errno.ENOTSUP, errno.EACCES])
def test_a_mount_that_cannot_sync_a_folder_or_set_a_mode_will_do(lotgen, monkeypatch, number):
    def chmod(*_):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(os, "fsync", failing_on_folders(number))
    monkeypatch.setattr(Path, "chmod", chmod)
    lotgen(night())
    assert listed() == january(5, 6)


def test_a_failing_disk_is_still_fatal(lotgen, monkeypatch):
    monkeypatch.setattr(os, "fsync", failing_on_folders(errno.EIO))
    assert "Input/output error" in lotgen(night(), code=1).err


def test_windows_waits_a_while_for_a_file_that_is_open(monkeypatch):
    def replace(source, target):
        if next(is_open):
            raise PermissionError(errno.EACCES, "Access is denied")
        os.rename(source, target)  # noqa: PTH104

    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(disk.time, "sleep", lambda _: None)
    monkeypatch.setattr(Path, "replace", replace)
    is_open = iter([True] * 3 + [False] + [True] * 100)
    disk.write(Path("file"), b"first")
    with pytest.raises(InputError, match="Access is denied"):
        disk.write(Path("file"), b"second")
    assert [path.read_bytes() for path in Path().iterdir()] == [b"first"]


def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch):
    assert workers.worker_count(256, 1000) == 256
    monkeypatch.setattr(sys, "platform", "win32")
    assert [workers.worker_count(*each) for each in [(256, 1000), (8, 1000), (8, 3)]] == [61, 8, 3]


def test_a_bucket_takes_its_region_from_the_variable_that_other_tools_read(monkeypatch):
    pytest.importorskip("boto3")
    from lotgen.series.storage.address import storage_at

    for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"):
        monkeypatch.setenv(name, "none")
    monkeypatch.setenv("AWS_DEFAULT_REGION", "us-east-1")
    monkeypatch.setenv("AWS_REGION", "eu-west-3")
    assert storage_at("s3://bucket/puzzles")._client.meta.region_name == "eu-west-3"
