# One stub for each file of native/bindings.
from .deal_index import *
from .draws import *
from .each_score import *
from .equity import *
from .hold_values import *
from .house import *
from .payouts import *
from .rows import *
from .scoring import *
from .text import *
from .walks import *
