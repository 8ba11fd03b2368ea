import tomllib
from random import Random

from handrank.formats.histories.plain_toml import plain_toml

TEXT = """# a night
[1]
variant = 'NT'  # no limit
antes = [0, 1.5, -2,]
ok = true
actions = [
  "p1 cc # 'x'",  # 5 "y"
  'p2 f'
]
"""


def test_whatever_is_read_quickly_is_read_as_tomllib_reads_it():
    assert plain_toml(TEXT) == tomllib.loads(TEXT)
    rng = Random(1)
    for _ in range(5000):
        at = rng.randrange(len(TEXT))
        extra = rng.choice(["", *"\n\t\r\0 #'\"\\[],.0e-=_", "ok = 1\n"])
        text = TEXT[:at] + extra + TEXT[at + rng.randrange(3) :]
        if (found := plain_toml(text)) is not None:
            assert repr(found) == repr(tomllib.loads(text)), text
