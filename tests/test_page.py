"""The page, in headless Chromium, as a person would use it."""

import os
import unittest

from page import PageTest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.select import Select

LONG_PROBLEM = f"cells={'/'.join(['.' * 60] * 26)}&piece=monomino&piece=domino"


class Page(PageTest):
    @classmethod
    def setUpClass(cls):
        options = webdriver.ChromeOptions()
        options.add_argument("--headless")
        options.add_argument("--window-size=1300,1300")
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")  # Chromium has none for root
        cls.browser = webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options)
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        super().setUp()
        self.serve()
        self.browser.get(self.address)
        self.assert_reads("12988816 ways")

    def tearDown(self):
        log = self.browser.get_log("browser")
        self.assertEqual([entry for entry in log if entry["source"] != "network"], [])

    def find(self, name):
        return self.browser.find_element("id", name)

    def click(self, *names):
        for name in names:
            self.find(name).click()

    def type(self, name, text):
        self.find(name).send_keys(Keys.CONTROL, "a", Keys.NULL, text, Keys.TAB)

    def open(self, fields):
        self.browser.get("about:blank")
        self.browser.get(f"{self.address}#{fields}")

    def begin(self, grid, rows, columns):
        self.type("rows", rows)
        self.type("columns", columns)
        Select(self.find("grid")).select_by_value(grid)

    def remove_first_piece(self):
        self.browser.find_element("css selector", "#pieces button").click()

    def assert_reads(self, text):
        try:
            self.wait_until(lambda: self.find("headline").text == text)
        except AssertionError:
            self.assertEqual(self.find("headline").text, text)

    def in_terminal(self):
        return self.shell(self.find("command").text).stdout.strip()

    def assert_counts(self, ways):
        self.assert_reads(f"{ways} way" + "s" * (ways != 1))
        self.assertEqual(self.in_terminal(), str(ways))

    def test_draw_a_board_and_a_piece(self):
        self.begin("square", 4, 4)
        self.assert_counts(36)
        self.click("board-0-0")
        self.assert_counts(0)
        self.assertIn("15 cells", self.find("notes").text)
        self.remove_first_piece()
        self.assert_reads("Add a piece.")
        self.browser.find_element("tag name", "summary").click()
        self.click("piece-1-1", "piece-2-1", "piece-2-2", "add-drawn")
        self.assert_counts(1)  # Golomb's tromino theorem

    def test_a_drag_paints_and_the_address_keeps_the_problem(self):
        self.begin("square", 10, 3)
        drag = ActionChains(self.browser, duration=0).click_and_hold(self.find("board-0-2"))
        drag.move_to_element(self.find("board-9-2")).release().perform()
        self.assert_counts(89)
        self.type("rows", 2)
        self.assert_counts(2)
        self.browser.back()
        self.assert_counts(89)
        self.wait_until(lambda: "..X/" * 9 + "..X" in self.browser.current_url)
        kept = self.browser.current_url
        self.serve()
        self.browser.get(self.address)
        self.find("kept").send_keys(kept, Keys.ENTER)
        self.assert_counts(89)

    def test_the_keyboard_lays_and_lifts_a_piece(self):
        self.open("cells=..../..../..../....&piece=domino")
        self.find("shape-tool").send_keys(Keys.RIGHT)
        self.find("board").send_keys(Keys.SPACE, Keys.SHIFT, Keys.RIGHT, Keys.NULL, Keys.ENTER)
        self.assert_counts(18)
        self.find("board").send_keys(Keys.SPACE)
        self.assert_counts(36)
        self.find("board").send_keys(Keys.SPACE, Keys.ENTER)
        self.wait_until(lambda: "row 1, column 2" in self.find("headline").text)

    def test_other_grids_with_drawn_and_laid_pieces(self):
        # A hexagon of six triangles has two tilings by lozenges, and three by trapezia.
        self.begin("triangle", 2, 3)
        self.assert_counts(2)
        self.remove_first_piece()
        self.browser.find_element("tag name", "summary").click()
        self.click("piece-1-2", "piece-1-3", "piece-1-4", "add-drawn")
        self.assert_counts(3)
        self.click("lay-tool", "board-0-0", "board-1-0", "board-1-1", "lay")
        self.assert_counts(1)
        # A ring of six hexagons has three tilings by arcs of three.
        self.open("grid=hexagon&cells=X../.X./X..")
        self.browser.find_element("tag name", "summary").click()
        self.click("piece-1-1", "piece-1-2", "piece-2-3", "add-drawn")
        self.assert_counts(3)
        self.click("lay-tool", "board-0-1", "board-1-0", "board-2-1", "lay")
        self.assert_counts(1)
        self.begin("king", 2, 2)
        self.assert_counts(3)

    def test_step_through_solutions_sample_and_save(self):
        downloads = {"behavior": "allow", "downloadPath": str(self.folder)}
        self.browser.execute_cdp_cmd("Browser.setDownloadBehavior", downloads)
        self.open("cells=......./.......&piece=domino")
        self.click("ask-solutions")
        seen = set()
        for number in range(1, 22):
            self.wait_until(lambda n=number: self.find("headline").text.split()[1:2] == [str(n)])
            self.wait_until(lambda: not self.find("stop").is_displayed())
            seen.add(self.find("picture").get_attribute("alt"))
            self.click("next")
        self.assertEqual(len(seen), 21)
        self.assert_reads("Solution 21 of 21")
        self.click("ask-sample")
        self.assert_reads("One way, drawn at random")
        self.assertEqual(self.in_terminal(), self.find("picture").get_attribute("alt").strip())
        for question, suffix, start in (
            ("sample", "svg", b"<"),
            ("odds", "png", b"\x89PNG"),
            ("unique", "pdf", b"%PDF"),
        ):
            self.click(f"ask-{question}")
            self.wait_until(self.find("picture").is_displayed)
            self.wait_until(lambda: self.find("picture").get_property("naturalWidth") > 0)
            self.click(f"save-{suffix}")
            saved = self.folder / f"tilecount.{suffix}"
            self.assertTrue(
                self.wait_until(lambda s=saved: s.exists() and s.read_bytes()).startswith(start)
            )

    def test_a_nonogram_says_whether_it_is_unique(self):
        self.begin("nonogram", 2, 2)
        self.click("board-0-0", "board-1-1")
        self.assert_reads("Not unique")
        self.assertIn("ambiguous", self.find("board-0-1").get_attribute("aria-label"))
        self.click("ask-count")
        self.assert_counts(2)
        self.click("board-0-1")
        self.assert_reads("Unique")
        self.assertEqual(self.in_terminal(), "##\n.#")
        self.open("grid=nonogram&cells=r./.g")
        self.assert_reads("Unique")

    def test_a_long_job_shows_progress_and_stops(self):
        self.open(LONG_PROBLEM)
        self.wait_until(lambda: "%" in self.find("progress").text)
        [first] = self.jobs()
        self.click("board-3-3")
        self.wait_until(lambda: len(jobs := self.jobs()) == 1 and jobs != [first])
        self.click("stop")
        self.assert_reads("Stopped.")
        self.wait_until(lambda: not self.jobs())

    def test_a_stopped_listing_claims_no_total(self):
        self.open(f"cells={'/'.join(['.' * 60] * 60)}&piece=domino")
        # The first way stops the job, before any other can come.
        self.browser.execute_script(
            """const [picture, stop] = arguments;
            const watch = new MutationObserver(() => (watch.disconnect(), stop.click()));
            watch.observe(picture, {attributes: true});""",
            self.find("picture"),
            self.find("stop"),
        )
        self.click("ask-solutions")
        self.wait_until(lambda: self.find("steps").is_displayed() and not self.jobs())
        self.assert_reads("Solution 1")

    def test_names_stay_text(self):
        name = "<img src=x onerror=f()> $(touch x) 'a'"
        self.open("cells=../..&piece=monomino")
        self.browser.find_element("tag name", "summary").click()
        self.type("piece-name", name)
        self.click("piece-0-0", "piece-0-1", "add-drawn")
        self.assert_counts(7)
        self.assertIn(name, self.find("pieces").text)
        self.assertEqual(len(self.browser.find_elements("tag name", "img")), 1)
        self.assertEqual(os.listdir(self.folder), [])

    def test_every_example_has_an_answer_and_nothing_comes_from_elsewhere(self):
        for link in self.browser.find_elements("css selector", "#examples a")[1:]:
            before = self.find("command").text
            link.click()
            self.wait_until(lambda before=before: self.find("command").text != before)
            self.assertRegex(self.wait_until(lambda: self.find("headline").text), "ways$|^Unique")
        loaded = self.browser.execute_script(
            "return performance.getEntriesByType('resource').map(entry => entry.name)"
        )
        self.assertEqual({name.split("/")[2] for name in loaded}, {f"127.0.0.1:{self.port}"})


if __name__ == "__main__":
    unittest.main()
