"""A Storage in memory, whose every change can be watched, or made the last before a crash."""

from lotgen.series.storage.memory import MemoryStorage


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


class Memory(MemoryStorage):
    def __init__(self, name, power, on_write=lambda name, data: None):
        super().__init__()
        self.name, self.power, self.on_write = name, power, on_write

    def place(self, name=""):
        return f"{self.name}/{name}".rstrip("/")

    def write(self, name, data):
        self.power.spend()
        self.on_write(name, data)
        super().write(name, data)

    def remove(self, name):
        self.power.spend()
        super().remove(name)
