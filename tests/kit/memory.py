"""A Storage in memory, whose every change can be watched, or made the last before a crash."""

from contextlib import nullcontext

from lotgen.errors import InvalidFileError


class Crash(BaseException):
    """The process has died. No handler may catch it, and no later write gets through."""


class Power:
    """What the storages of one machine share: how many changes are left before it crashes."""

    def __init__(self):
        self.left = None

    def spend(self):
        if self.left == 0:
            raise Crash
        if self.left:
            self.left -= 1


class Memory:
    folder = None

    def __init__(self, name, power, on_write=lambda name, data: None):
        self.name, self.power, self.on_write, self.files = name, power, on_write, {}

    def place(self, name=""):
        return f"{self.name}/{name}".rstrip("/")

    def locked(self, reporter):
        return nullcontext()

    def look(self):
        return frozenset(self.files)

    def read(self, names):
        return (self.files.get(name, InvalidFileError("it is missing")) for name in names)

    def holds(self, name, data):
        return self.files.get(name) == data

    def write(self, name, data):
        self.power.spend()
        self.on_write(name, data)
        self.files[name] = data

    write_lazily = write

    def remove(self, name):
        self.power.spend()
        self.files.pop(name, None)

    def commit(self, index, checked):
        if not self.holds("index.json", index):
            self.write("index.json", index)

    def vouches(self, names):
        return False
