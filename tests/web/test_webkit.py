"""The page in a second engine: WebKitGTK, which is Safari's, on a virtual screen."""

import os
import shutil
import subprocess

import pytest

from tests.web.driving import shown

pytestmark = pytest.mark.browser

ENTER = "\ue007"  # as WebDriver names it


@pytest.fixture(scope="module")
def screen():
    assert shutil.which("Xvfb"), "these tests need Xvfb on the PATH"
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def webkit(screen, tmp_path_factory):
    from selenium import webdriver

    path = shutil.which("WebKitWebDriver")
    assert path, "these tests need WebKitWebDriver on the PATH; Debian has it in webkit2gtk-driver"
    home = str(tmp_path_factory.mktemp("home"))
    settings = {"DISPLAY": screen, "HOME": home, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    service = webdriver.WebKitGTKService(path, env=os.environ | settings)
    with webdriver.WebKitGTK(options=webdriver.WebKitGTKOptions(), service=service) as driver:
        driver.implicitly_wait(30)
        driver.set_window_size(1250, 1000)
        yield driver


class Tab:
    def __init__(self, driver, address):
        self.driver, self._address = driver, address

    def open(self, link):
        self.driver.get("about:blank")
        self.driver.get(self._address + link)

    def find(self, selector):
        element = self.driver.find_element("css selector", selector)
        self.wait(element.is_displayed)
        return element

    def wait(self, holds):
        from selenium.webdriver.support.wait import WebDriverWait

        WebDriverWait(self.driver, 30, 0.05).until(lambda _: holds())

    def wait_for(self, selector, texts):
        script = "return [...document.querySelectorAll(arguments[0])].map(it => it.textContent)"
        self.wait(lambda: self.driver.execute_script(script, selector) == texts)


@pytest.fixture
def tab(webkit, address):
    return Tab(webkit, address)


def test_a_held_key_leaves_the_figures_and_the_address_right(tab):
    tab.open("#table?player=AhKh&player=&board=Jh7h2c")
    field = tab.find("#players-1")
    # By script, since on a busy machine the driver's keys are slower than a held one.
    repeat = """for (let count = 0; count < 150; count += 1) {
      arguments[0].value += " ";
      arguments[0].dispatchEvent(new Event("input"));
    }"""
    tab.driver.execute_script(repeat, field)
    field.send_keys("Qs Qc")
    tab.wait_for(".equity .figure", shown(["AhKh", "QsQc"], "Jh7h2c"))
    tab.wait(lambda: "+Qc&" in tab.driver.current_url)


def test_picks_strokes_and_undo_work(tab):
    tab.open("#table?player=&player=JJ&board=Jh7h2c")
    for card in ("Ah", "Kh"):
        tab.find(f"[data-card={card}]").click()
    tab.find(".range").click()
    tab.find("[data-square=QQ]").click()
    tab.wait_for(".equity .figure", shown(["AhKh", "QQ,JJ"], "Jh7h2c"))
    tab.find("#table-view [data-step=undo]").click()
    tab.wait_for(".equity .figure", shown(["AhKh", "JJ"], "Jh7h2c"))


def test_progress_arrives_while_the_work_goes_on(tab):
    tab.open("#house?house=ultimate-holdem&own=")
    tab.find("#edge-progress progress[value]")
    tab.find("#edge-progress button").click()
    tab.wait_for("#edge-progress button", ["Start again"])


def test_back_and_reload_keep_a_rule_text(tab):
    tab.open("#rules?rules=name%3D")
    tab.find("#rules-text").send_keys("'mine'")
    tab.wait_for("#rules-name", ["mine"])
    tab.find("#rules-draw").click()
    tab.find("nav [data-view=rules]").click()
    tab.find("#rules-text").send_keys(ENTER + "# edited")
    tab.driver.back()
    tab.find("#hand")
    tab.driver.refresh()
    tab.find("#hand")
    tab.find("nav [data-view=rules]").click()
    assert tab.find("#rules-text").get_property("value") == "name='mine'\n# edited"
