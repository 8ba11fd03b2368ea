import os
import tempfile

import pytest

# Set before handrank is imported, and inherited by every command that a test starts.
_cache = tempfile.TemporaryDirectory(prefix="handrank-tests-")
os.environ["HANDRANK_CACHE_DIR"] = _cache.name


@pytest.fixture(params=["vector", "portable"])
def kernel_path(request, monkeypatch):
    """Runs a test on each path of the kernel, in this process and in those that it starts."""
    from handrank.kernel import native

    native.force_portable(request.param == "portable")
    if request.param == "vector" and not native.vector_path():
        pytest.skip("this processor has no AVX2")
    monkeypatch.setenv("HANDRANK_PORTABLE", str(int(request.param == "portable")))
    yield request.param
    native.force_portable(False)
