"""The exported page, as a file and in a real Chromium."""

import gzip
import os
import re
import shutil
from functools import cache
from pathlib import Path

import msgspec
import pytest
from playwright.sync_api import expect, sync_playwright

from core.games import GAMES
from saves.log.boxes import shipped_box
from saves.log.exports import export
from saves.log.parsing import parse_save
from tests.support.apps import at_game, screen_after
from tests.support.cli import run
from tests.support.games import FOUR, new_game, play_on, saved
from tests.support.secrets import twin_with_other_clue
from tui.web.page import web_page

BROWSER = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), ""
)
in_a_browser = pytest.mark.skipif(not BROWSER, reason="Chromium is not installed")
DESKTOP = {"width": 1280, "height": 720}
PHONE = {"width": 360, "height": 700}
HOSTILE = "</script><img src=x onerror=alert(1)>$&\"'"


@cache
def finished(game):
    save = play_on(new_game(game, FOUR)).save
    return save, web_page(save.to_bytes(), 0)


@pytest.fixture
def visit():
    """Opens a page, and at the end requires that it raised no error and asked for no other file."""
    faults = []

    def open_page(data, size=DESKTOP, link=""):
        (path := Path("page.html").absolute()).write_bytes(data)
        touch = size is not DESKTOP
        page = browser.new_page(viewport=size, has_touch=touch, is_mobile=touch)
        page.on("pageerror", faults.append)
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda r: r.url.startswith(path.as_uri()) or faults.append(r.url))
        page.goto(path.as_uri() + link)
        return page

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER)
        yield open_page
    assert faults == []


def fits(page):
    return page.evaluate("""[...document.querySelectorAll("#table, #log, nav *")].every((part) => {
        const box = part.getBoundingClientRect();
        return box.left > -1 && box.right < innerWidth + 1 && box.bottom < innerHeight + 1
            && box.top > -1 && box.height > 15;
    })""")


@in_a_browser
def test_keys_step_play_and_jump_by_turn_and_the_result_comes_last(visit):
    save, data = finished("cruise")
    page = visit(data)
    last = save.history.head.step
    turn_two = next(p.step for p in save.history.line() if p.state.turn == 2)
    assert not re.search("wins|share the win|caretakers are the", page.inner_text("body"))
    for key, step in (("ArrowRight", 1), ("ArrowDown", turn_two), ("ArrowLeft", turn_two - 1)):
        page.keyboard.press(key)
        assert page.inner_text("#place") == f"{step} / {last}"
        assert page.url.endswith(f"#step={step}")
    assert "Ann rolls Speed" in page.inner_text("#log")
    assert "Bo rolls Speed" not in page.inner_text("#log")
    assert "Headquarters" in page.inner_text("#table")
    assert fits(page)
    assert page.locator("#graph a:visible").count() == 0
    assert re.search(r"Ann \d\d%", page.inner_text("#graph"))

    page.clock.install()
    page.keyboard.press("Space")
    page.clock.run_for(9000)
    page.keyboard.press("Space")
    assert int(page.input_value("#scrub")) > turn_two + 2
    page.keyboard.press("End")
    assert page.inner_text("#place") == "Result"
    assert re.search(r"The\s+caretakers\s+are\s+the", page.inner_text("#table"))
    winners = save.history.head.state.winners
    assert f"{save.names[winners[0] - 1]} {100 // len(winners)}%" in page.inner_text("#graph")
    step = (mark := page.locator("#graph a").first).get_attribute("data-step")
    mark.click()
    expect(page.locator("#scrub")).to_have_value(step)
    with page.expect_download() as download:
        page.click("#save")
    assert download.value.path().read_bytes() == save.to_bytes()


@in_a_browser
def test_on_a_phone_a_link_leads_to_its_step_and_touch_does_the_rest(visit, game_name):
    page = visit(finished(game_name)[1], PHONE, "#step=20")
    assert fits(page)
    for target, step in (("#on", 21), ("#table", 22), ("#back", 21)):
        page.tap(target)
        assert page.input_value("#scrub") == str(step)
    page.tap("#scrub")
    middle = finished(game_name)[0].history.head.step / 2
    assert abs(int(page.inner_text("#place").split()[0]) - middle) < 3
    page.keyboard.press("End")
    for width, height in ((360, 700), (700, 360), (768, 1024)):
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_timeout(100)
        assert fits(page)
        assert page.evaluate("document.querySelector('#table span').offsetHeight") >= 12
        assert page.locator("#log").bounding_box()["height"] >= 70
        expect(page.locator("#log li.now p").first).to_be_in_viewport(ratio=0.9)


@in_a_browser
def test_names_and_card_texts_stay_text(visit):
    box = shipped_box(GAMES["jumanji"])
    cards = tuple(msgspec.structs.replace(card, text=HOSTILE[:36]) for card in box.cards)
    box = msgspec.structs.replace(box, cards=cards)
    opened = new_game("jumanji", f"{HOSTILE[:40]},<!--<script>漢字", box=box)
    play_on(opened, until=lambda state: state.decision == "timer")
    page = visit(web_page(export(opened.save), 0), link="#999")
    assert HOSTILE[:40] in page.title()
    assert HOSTILE[:36] in page.inner_text("#log")
    assert "</script>" in page.text_content("#table")
    assert page.locator("img").count() == 0
    assert page.inner_text("#log").endswith("is not over.")


def test_a_whole_four_player_cruise_is_under_a_megabyte_and_opens_as_its_save():
    save, data = finished("cruise")
    assert len(data) < 1_000_000
    assert parse_save(data.replace(b"\n", b"\r\n"), "it").to_bytes() == save.to_bytes()
    assert parse_save(gzip.compress(data), "it").to_bytes() == save.to_bytes()
    for end in (5000, data.index(b"base64,") + 5000):
        Path("cut.html").write_bytes(data[:end])
        assert "cut short" in run("show", "cut.html").err


def test_twins_give_the_same_page_to_all_but_the_one_who_looked():
    pages = []
    for name, twin in zip("ab", twin_with_other_clue(), strict=True):
        Path(name).write_bytes(twin.save.to_bytes())
        pages.append([run("export", name, "--html", "--seat", seat).out for seat in (1, 2)])
    assert pages[0][0] != pages[1][0]
    assert pages[0][1] == pages[1][1]
    assert parse_save(pages[0][1].encode(), "it").to_bytes() == export(twin.save, 2)


async def test_the_game_writes_a_page_and_never_over_another_file():
    opened = play_on(new_game("jumanji", path="game.jsonl"), 3)
    taken = saved("cruise", "taken").read_bytes()
    keys = ["e", "1", "2", *"taken", "enter", *["backspace"] * 5, *"g.html", "enter"]
    assert os.sep + "g.html" in (await screen_after(at_game(opened), *keys)).replace("\n ", "")
    assert run("show", "g.html", "--json").json["step"] == 3
    assert Path("taken").read_bytes() == taken
