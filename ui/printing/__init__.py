from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..window import Window


def install(window: "Window") -> None:
    pass
