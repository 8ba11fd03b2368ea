import shutil
import subprocess
import sys

import pytest


@pytest.fixture(scope="module")
def address():
    """Of a real `handrank serve`, which must log neither a failure nor a warning."""
    command = [sys.executable, "-m", "handrank", "serve", "--port", "0", "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()
        log = server.stderr.read()
        assert "Traceback" not in log
        assert "warning" not in log.lower()


@pytest.fixture(scope="session")
def expect():
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    return expect


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium")
    assert path, "these tests need chromium on the PATH"
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=quiet)


@pytest.fixture
def page(browser, address):
    """It must raise no error, and ask nothing of any other address."""
    context, errors, urls = browser.new_context(base_url=address), [], []
    context.on("weberror", lambda found: errors.append(found.error))
    context.on("request", lambda request: urls.append(request.url))
    yield context.new_page()
    context.close()
    assert not errors
    assert all(url.removeprefix("blob:").startswith(address) for url in urls)
