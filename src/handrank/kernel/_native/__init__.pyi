# One stub for each file of native/bindings.
from .draws import *
from .equity import *
from .rows import *
from .scoring import *
from .text import *
from .walks import *
