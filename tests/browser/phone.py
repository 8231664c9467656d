"""A player with a phone: real clicks in a real browser. While it waits, the window's loop runs."""

import time

from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By

from tests.browser.browsers import HEIGHT, NAME, WIDTH
from tests.ui.web import client

_FIND = """
const [selector, text] = arguments;
return [...document.querySelectorAll(selector)].filter(it =>
  it.textContent.replaceAll("\\u00a0", " ").includes(text.replaceAll("\\u00a0", " "))
  && it.getClientRects().length && getComputedStyle(it).visibility == "visible")
"""
# What sticks out of the page or is cut off sideways, and what is too small for a thumb.
_MISFITS = """
const page = document.getElementById("page").getBoundingClientRect();
return [...document.querySelectorAll("#page *:not(svg *, .wide *, .unseen)")].filter(it => {
  const box = it.getBoundingClientRect(), style = getComputedStyle(it);
  if (!box.width || style.visibility != "visible") return false;
  const mayCut = style.textOverflow == "ellipsis" || it.matches(".wide, input, svg");
  return box.left < page.left - 1 || box.right > page.right + 1
    || !mayCut && it.clientWidth && it.scrollWidth > it.clientWidth + 1
    || it.matches("button, input, summary") && Math.min(box.width, box.height) < 44;
}).map(it => it.outerHTML.slice(0, 120))
"""


def until(holds):
    """Asks the browser no more than it must: each question is work for three processes."""
    return client.until(lambda: holds() or time.sleep(0.04))


class Phone:
    def __init__(self, engine, driver):
        self.engine, self.driver = engine, driver
        self.run = driver.execute_script
        self.resize(WIDTH, HEIGHT)
        if engine == "chromium":
            self.scheme("dark")

    def resize(self, width, height):
        self.width = width
        if self.engine == "chromium":
            screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width == WIDTH}
            self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        else:
            self.driver.set_window_size(width, height + 40)

    def scheme(self, name):
        features = [{"name": "prefers-color-scheme", "value": name}]
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    def open(self, link):
        self.driver.get(link.replace(client.LOOPBACK, NAME) if self.engine == "chromium" else link)
        self._loaded()

    def reload(self):
        self.driver.refresh()
        self._loaded()

    def _loaded(self):
        if self.engine == "webkit":  # its toolbar keeps the window wider than a phone
            self.run("document.getElementById('page').style.maxWidth = arguments[0]", f"{self.width}px")
        self.see("[data-link=live]")

    def all(self, selector, text=""):
        return self.run(_FIND, selector, text)

    def see(self, selector, text=""):
        try:
            return until(lambda: self.all(selector, text))[0]
        except AssertionError:
            raise AssertionError(f"no {selector} with {text!r} in:\n{self.text('body')}") from None

    def text(self, selector):
        return self.run("return document.querySelector(arguments[0])?.innerText", selector)

    def rest(self):
        """Until every tap is answered, and the next would not be taken for half of a double one."""
        until(lambda: not self.driver.find_elements(By.CSS_SELECTOR, "[data-busy]"))

    def reach(self, selector, text=""):
        self.see(selector, text)
        self.rest()
        target = self.see(selector, text)
        self.run("arguments[0].scrollIntoView({block: 'nearest'})", target)
        return target

    def tap(self, selector, text=""):
        try:
            self.reach(selector, text).click()
        except StaleElementReferenceException:
            self.tap(selector, text)

    def face(self, number):
        self.see(".pad")
        self.rest()
        self.driver.find_element(By.XPATH, f"//*[contains(@class, 'pad')]/button[.='{number}']").click()

    def tab(self, name):
        self.see(f"[data-tab={name}]").click()
        self.see(f"#{name}")

    def card(self, kind, text=""):
        return self.see(f".card[data-kind={kind}]", text).get_attribute("data-card")

    def drag(self, target, x, y):
        hand = ActionChains(self.driver, duration=30).click_and_hold(target)
        hand.move_by_offset(x // 2, y // 2).move_by_offset(x - x // 2, y - y // 2).release().perform()

    def misfits(self):
        return self.run(_MISFITS)

    def faults(self):
        """Exceptions, and what the content policy has blocked. Only Chromium's driver tells."""
        entries = self.driver.get_log("browser") if self.engine == "chromium" else []
        return [it["message"] for it in entries if it["source"] in ("javascript", "security")]
