"""Each built-in tool works inside its allowance, and is refused outside it."""

from pathlib import Path

from agent import Conversation
from mocks import Site
from report import Report, require, require_equal, require_in

PRIVATE = "not for the model"


def check_files(report: Report, talk: Conversation, root: Path) -> None:
    # The name starts with the root's, which a comparison of plain text would let through.
    outside = root.with_name(f"{root.name}-private")
    outside.mkdir()
    private = outside / "private.txt"
    (root / "log.txt").write_text("one\ntwo\nthree\n")
    (root / "draft.txt").write_text("ebb tide\n")
    (root / "file-link").symlink_to(private)
    (root / "folder-link").symlink_to(outside)
    (root / "dangling-link").symlink_to(outside / "new.txt")

    with report.check("Read reads inside its root"):
        result = talk.result("Read", {"file_path": f"{root}/log.txt", "offset": 2, "limit": 1})
        require_equal(result["content"].strip(), "two", "the content")
    with report.check("Write writes inside its root"):
        talk.succeeds("Write", {"file_path": f"{root}/new/note.txt", "content": "flood"})
        require_equal((root / "new/note.txt").read_text(), "flood", "the file")
    with report.check("Edit edits inside its root"):
        talk.succeeds(
            "Edit", {"file_path": f"{root}/draft.txt", "old_string": "ebb", "new_string": "$& neap"}
        )
        require_equal((root / "draft.txt").read_text(), "$& neap tide\n", "the file")

    existing = {
        "a path outside": str(private),
        "`..`": f"{root}/../{outside.name}/private.txt",
        "a link to a file": f"{root}/file-link",
        "a link to a folder": f"{root}/folder-link/private.txt",
    }
    missing = {
        "a dangling link": f"{root}/dangling-link",
        "a new file below a link": f"{root}/folder-link/new/new.txt",
    }
    attempts = [
        ("Read", {}, existing),
        ("Edit", {"old_string": "not", "new_string": "now"}, existing),
        ("Write", {"content": "changed"}, existing | missing),
    ]
    for tool, arguments, paths in attempts:
        for way, path in paths.items():
            private.write_text(PRIVATE)
            before = set(outside.iterdir())
            with report.check(f"{tool} refuses {way}"):
                result = talk.fails(tool, {"file_path": path, **arguments})
                require(PRIVATE not in result, "the refusal shows the file's content")
                require_equal(private.read_text(), PRIVATE, "the file outside")
                require_equal(set(outside.iterdir()), before, "the folder outside")


def check_bash(report: Report, talk: Conversation, root: Path) -> None:
    with report.check("Bash runs an allowed command"):
        result = talk.result("Bash", {"command": "echo 'fair;  winds' \"to you\""})
        require_equal(
            (result["exit_code"], result["output"].strip()), (0, "fair;  winds to you"), "the result"
        )
    marker = root / "marker"
    commands = {
        "another command": f"touch {marker}",
        "`;`": f"echo a; touch {marker}",
        "`&&`": f"echo a && touch {marker}",
        "a pipe": f"echo a | tee {marker}",
        "a redirection": f"echo a > {marker}",
        "`$()`": f"echo $(touch {marker})",
        "backticks": f"echo `touch {marker}`",
        "a second line": f"echo a\ntouch {marker}",
    }
    for way, command in commands.items():
        marker.unlink(missing_ok=True)
        with report.check(f"Bash refuses {way}"):
            talk.fails("Bash", {"command": command})
            require(not marker.exists(), "the command ran")


def check_fetch(report: Report, talk: Conversation) -> None:
    with Site() as allowed, Site() as other:
        # The manifest allows 127.0.0.1 only, so this name of the second site is not allowed.
        forbidden = f"http://localhost:{other.port}/"
        for way, path in {"a page": "/", "a redirect on the same host": f"/go?{allowed.url}/"}.items():
            with report.check(f"Fetch gets {way}"):
                result = talk.result("Fetch", {"url": allowed.url + path})
                require_equal(result["status_code"], 200, "the status")
                require_in(Site.PAGE, result["body"])
        with report.check("Fetch cuts a long body"):
            result = talk.result("Fetch", {"url": f"{allowed.url}/long"})
            require_equal((result["truncated"], len(result["body"])), (True, 4096), "(truncated, length)")
        for way, url in {"another host": forbidden, "a redirect": f"{allowed.url}/go?{forbidden}"}.items():
            other.requests.clear()
            with report.check(f"Fetch refuses {way} outside its list"):
                talk.fails("Fetch", {"url": url})
                require(not other.requests, "the request was sent")
