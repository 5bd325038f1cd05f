"""Drives the page at $ADL_WEB_URL in headless Chromium ($CHROMIUM, or `chromium` on PATH)."""

import json
import os
import shutil
import threading
import unittest
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

URL = os.environ["ADL_WEB_URL"]
SAMPLES = Path(__file__).parents[4] / "adl-web/page/samples"
VALID = (SAMPLES / "valid.json").read_text()
LEGACY = (SAMPLES / "legacy.json").read_text()
MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>'
SELECTED = "area => area.value.slice(area.selectionStart, area.selectionEnd)"
PASTE = "(area, text) => { area.value = text; area.dispatchEvent(new Event('input')); }"


class Agent(BaseHTTPRequestHandler):
    """Serves a card at the current path, and an older one at the legacy path."""

    def do_GET(self):
        body = (VALID if self.path.endswith("agent-card.json") else LEGACY).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Cache-Control", MARKUP)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def with_markup(value):
    if isinstance(value, dict):
        return {key: with_markup(item) for key, item in value.items()} | {MARKUP: MARKUP}
    return [with_markup(item) for item in value] if isinstance(value, list) else MARKUP


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
        assert chromium, "install Chromium, or set CHROMIUM"
        playwright = cls.enterClassContext(sync_playwright())
        cls.browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])
        cls.addClassCleanup(cls.browser.close)
        expect.set_options(timeout=30_000)

    def setUp(self):
        context = self.browser.new_context(permissions=["clipboard-read", "clipboard-write"])
        self.addCleanup(context.close)
        self.page = page = context.new_page()
        self.faults = faults = []
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda request: request.url.startswith(URL) or faults.append(request.url))
        page.goto(URL)
        self.text, self.status = page.locator("#text"), page.get_by_role("status")
        expect(self.status).to_contain_text("Nothing checked")

    def tearDown(self):
        self.assertEqual(self.faults, [])

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def test_findings_are_grouped_marked_and_explained(self):
        page = self.page
        page.select_option("#samples", "mistakes.json")
        expect(self.status).to_contain_text("Invalid Agent Card")
        expect(page.locator("#findings h2")).to_contain_text(["Conformance", "Migration", "Security"])
        expect(page.locator("#paint .key").first).to_have_text('"name"')
        expect(page.locator("#numbers .error").first).to_be_visible()
        expect(page.locator(".fix")).to_have_count(page.locator(".finding").count())
        rule = page.locator(".rule-link").first.inner_text()
        page.locator(".rule-link").first.click()
        expect(page.locator("details[open] summary")).to_contain_text(rule)
        page.fill("#rule-filter", "no rule says this")
        expect(page.locator("details:visible")).to_have_count(0)

    def test_typing_marks_the_right_characters_after_emoji(self):
        self.text.fill(VALID.replace('"version": "2.1.0"', '"x": "🌊🌊", "version": 21'))
        self.page.keyboard.press("Control+Home")
        expect(self.page.locator("#paint .mark.error")).to_have_text("21")
        self.page.locator(".finding.error .jump").click()
        self.assertEqual(self.text.evaluate(SELECTED), "21")
        self.page.keyboard.type('"1.0.0"')
        expect(self.status).to_contain_text("Valid Agent Card")

    def test_a_late_answer_is_dropped(self):
        held = []
        self.page.route("**/validate", lambda route: route.continue_() if held else held.append(route))
        with self.page.expect_request("**/validate"):
            self.text.fill("{}")
        self.text.fill(VALID)
        expect(self.status).to_contain_text("Valid Agent Card")
        with self.page.expect_request_finished():
            held[0].continue_()
        self.page.evaluate("fetch('api/v1/rules').then(answer => answer.json())")
        self.assertIn("Valid Agent Card", self.status.inner_text())

    def test_a_big_paste_paints_only_what_is_visible(self):
        card = json.loads(VALID)
        card["skills"] = [card["skills"][0] | {"id": f"skill-{number}"} for number in range(1000)]
        card["skills"][-1]["name"] = 12345
        self.text.evaluate(PASTE, json.dumps(card, indent=2))
        self.page.locator(".finding.error .jump").click()
        expect(self.page.locator("#paint .mark.error")).to_be_in_viewport()
        self.assertLess(self.page.locator("#paint div").count(), 60)

    def test_migrate_apply_copy_download_and_undo(self):
        page = self.page
        self.text.fill(LEGACY)
        self.press("Migrate to v1.0")
        removed = page.locator("#diff .delete", has_text="preferredTransport")
        expect(removed).to_be_visible()
        page.check("#compat")
        expect(removed).to_have_count(0)
        page.uncheck("#compat")
        self.press("Apply")
        migrated = self.text.input_value()
        self.assertEqual(json.loads(migrated)["supportedInterfaces"][0]["protocolVersion"], "0.3")
        expect(page.locator("#migrate")).to_be_hidden()
        self.press("Copy")
        expect(page.locator("#toast")).to_have_text("Copied")
        self.assertEqual(page.evaluate("navigator.clipboard.readText()"), migrated)
        with page.expect_download() as download:
            self.press("Download")
        self.assertEqual(download.value.suggested_filename, "agent-card.json")
        self.assertEqual(Path(download.value.path()).read_text(), migrated)
        self.press("Undo")
        expect(self.text).to_have_value(LEGACY)

    def test_format_loses_nothing(self):
        self.text.fill('{"a":1.50,"a":[ ],"b":"{, \\""}')
        self.press("Format")
        expect(self.text).to_have_value('{\n  "a": 1.50,\n  "a": [],\n  "b": "{, \\""\n}\n')

    def test_files_are_opened_and_dropped_in_any_encoding(self):
        for encoding in ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"]:
            text = VALID.replace("Harbour", f"Marée 🌊 {encoding}")
            with self.page.expect_file_chooser() as chooser:
                self.press("Open")
            chooser.value.set_files({"name": "a.json", "mimeType": "", "buffer": text.encode(encoding)})
            expect(self.text).to_have_value(text)
        self.page.set_input_files("#file", {"name": "b.png", "mimeType": "", "buffer": b"\x89PNG"})
        expect(self.page.get_by_role("alert")).to_contain_text("b.png is not UTF-8")
        files = "text => { const d = new DataTransfer(); d.items.add(new File([text], 'c.json')); return d; }"
        self.text.dispatch_event("drop", {"dataTransfer": self.page.evaluate_handle(files, LEGACY)})
        expect(self.text).to_have_value(LEGACY)

    def test_a_manifest_is_recognised_and_previewed(self):
        self.page.select_option("#samples", "agent.yaml")
        expect(self.status).to_contain_text("Valid ADL manifest")
        expect(self.page.locator("#paint .comment")).to_have_count(1)
        expect(self.page.locator("#paint .literal").last).to_have_text("8080")
        self.page.get_by_role("tab", name="Preview").click()
        expect(self.page.locator(".agent h2")).to_have_text("harbour-tides")

    def test_a_url_is_checked_at_both_paths(self):
        agent = self.enterContext(ThreadingHTTPServer(("127.0.0.1", 0), Agent))
        threading.Thread(target=agent.serve_forever, daemon=True).start()
        self.addCleanup(agent.shutdown)
        self.page.fill("#url", f"http://127.0.0.1:{agent.server_port}")
        self.page.keyboard.press("Enter")
        expect(self.page.locator(".place")).to_contain_text(["agent-card.json", "agent.json"])
        expect(self.page.locator(".place").first).to_contain_text(MARKUP)
        expect(self.text).to_have_value(VALID)
        self.page.get_by_role("button", name="Open in editor").last.click()
        expect(self.text).to_have_value(LEGACY)

    def test_markup_in_every_field_stays_text(self):
        for sample in [VALID, LEGACY]:
            card = with_markup(json.loads(sample)) | {"documentationUrl": MARKUP, "iconUrl": URL + "no.png"}
            card["name"] += str(len(sample))
            self.text.fill(json.dumps(card, indent=2))
            expect(self.page.locator(".agent h2")).to_have_text(card["name"])
            expect(self.page.locator("#preview h3")).to_have_text(MARKUP)
            expect(self.page.locator("main :is(img, b, a)")).to_have_count(0)
        self.press("Migrate to v1.0")
        expect(self.page.locator("#diff")).to_contain_text("<b>bold</b>")
        expect(self.page.locator("dialog :is(img, b, a)")).to_have_count(0)

    def test_the_keyboard_leaves_the_editor_and_walks_the_tabs(self):
        self.text.focus()
        self.page.keyboard.press("Tab")
        expect(self.page.get_by_role("tab", name="Findings")).to_be_focused()
        self.page.keyboard.press("ArrowLeft")
        expect(self.page.get_by_role("tabpanel", name="Fix guide")).to_be_visible()

    def test_the_theme_follows_the_system_until_chosen(self):
        editor = self.page.locator(".source")
        self.page.emulate_media(color_scheme="dark")
        expect(editor).to_have_css("background-color", "rgb(23, 26, 35)")
        self.press("Dark theme")
        self.page.reload()
        expect(editor).to_have_css("background-color", "rgb(255, 255, 255)")

    def test_a_phone_needs_no_sideways_scrolling(self):
        self.page.set_viewport_size({"width": 360, "height": 740})
        self.page.select_option("#samples", "legacy.json")
        expect(self.page.locator("#migrate")).to_be_visible()
        self.assertEqual(self.page.evaluate("document.documentElement.scrollWidth"), 360)


if __name__ == "__main__":
    unittest.main()
