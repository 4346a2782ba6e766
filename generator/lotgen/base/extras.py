"""Says how to install an optional extra when a command needs one that is missing."""

from importlib.util import find_spec

from lotgen.errors import InputError


def require_extra(extra: str, purpose: str, *modules: str) -> None:
    if missing := [module for module in modules if find_spec(module) is None]:
        raise InputError(
            f"{purpose} needs the {extra} extra ({', '.join(missing)} is not installed). "
            f"In lotgen's checkout, run: pip install '.[{extra}]' "
            f"(or, from a wheel, 'FILE.whl[{extra}]')"
        )
