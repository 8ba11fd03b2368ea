"""What the tests in Chromium share."""

from contextlib import contextmanager

import handrank as hr

MARKUP = "<img src=x>"
PHONE = {"width": 390, "height": 740}


def shown(players, board=None, **options):
    return [f"{share:.2%}" for share in hr.equity(players, board, seed=0, **options).equity]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def go_to(page, view):
    page.get_by_role("link", name=view, exact=True).click()


def pick(page, cards):
    for card in cards.split():
        page.locator(f"[data-card='{card}']:visible").click()


def texts(page):
    return page.locator(".field input:visible").evaluate_all("all => all.map(it => it.value)")


def drop(page, name, text):
    script = """([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    page.locator("section:visible").wait_for()
    page.evaluate(script, [name, text])


@contextmanager
def stalled(page, route="*"):
    """The server seems to answer nothing until the block ends."""
    held, is_over = [], False
    page.route(f"**/api/{route}", lambda it: it.continue_() if is_over else held.append(it))
    yield
    is_over = True
    for request in held:
        request.continue_()
