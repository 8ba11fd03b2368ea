from collections.abc import Callable
from typing import Any, TypeAlias

Buffer: TypeAlias = Any
Progress: TypeAlias = Callable[[float], None] | None
