"""Projects and manifests that were made for the Go adl-cli."""

import re
import shutil
import tempfile
from pathlib import Path
from typing import Any

import yaml
from mocks import SkillHost
from project import ADL, BUILD_CACHES, HERE, ROOT, CommandFailure, Project, run
from report import Report, require, require_equal

CORPUS = ROOT.parent / "shared/corpus/adl"
LOCK_FILES = ("go.sum", "Cargo.lock", "package-lock.json")
NOT_SERVED = re.compile(
    r"\b(403|404|410)\b|not found|no matching (package|version)|unknown revision", re.IGNORECASE
)


def check_upstream(report: Report, project: Project) -> None:
    source = HERE / "upstream" / project.language
    project.clean()
    # Fresh modification times, or a build cache would take old files for unchanged ones.
    shutil.copytree(source, project.folder, dirs_exist_ok=True, copy_function=shutil.copy)
    project.generate()
    with report.check("the files that .adl-ignore lists are unchanged"):
        listed = ignored_files(source)
        require(listed, ".adl-ignore lists no file that exists")
        changed = [
            name for name in listed if (project.folder / name).read_bytes() != (source / name).read_bytes()
        ]
        require_equal(changed, [], "the list of changed files")
    project.build()


def ignored_files(folder: Path) -> list[Path]:
    lines = [line.strip() for line in (folder / ".adl-ignore").read_text().splitlines()]
    matches = [path for line in lines if line and not line.startswith("#") for path in folder.glob(line)]
    paths = {path for match in matches for path in (match, *match.rglob("*"))}
    return sorted(path.relative_to(folder) for path in paths if path.is_file())


def check_corpus(report: Report, project: Project, only: str) -> None:
    with tempfile.TemporaryDirectory() as scratch, SkillHost() as skills:
        project.environment |= skills.environment()
        project.environment |= {"ADL_CACHE_DIR": f"{scratch}/cache", "npm_config_ignore_scripts": "true"}
        count = 0
        for original in sorted(CORPUS.glob(f"*{only}*.yaml" if only else "*.yaml")):
            copy = Path(shutil.copyfile(original, Path(scratch, original.name)))
            manifest = fixed(copy)
            if manifest is None or list(manifest["spec"]["language"]) != [project.language]:
                continue
            count += 1
            sources = [skill["source"] for skill in manifest["spec"].get("skills", []) if "source" in skill]
            skills.folders = sorted({skill_folder(source) for source in sources})
            with report.check(original.name):
                project.clean(keep=BUILD_CACHES + LOCK_FILES)
                shutil.copyfile(copy, project.manifest)
                for dependency in build_with_what_is_served(project, manifest):
                    report.note(
                        original.name, f"built without {dependency}, which the registry does not serve"
                    )
        require(count, f"no {project.language} manifest without errors in {CORPUS}")
        report.note("manifests", f"{count} have no error after `adl fix`, and only this language")


def fixed(path: Path) -> Any:
    """The manifest after `adl fix`, or None if errors remain."""
    try:
        run([ADL, "fix", "--no-config", str(path)], path.parent)
    except CommandFailure as failure:
        if failure.code != 1:
            raise
        return None
    return yaml.safe_load(path.read_text())


def skill_folder(source: str) -> str:
    if "/tree/" in source:
        return source.split("/tree/", 1)[1].split("/", 1)[1].strip("/")
    return "skills/" + source.split("@")[0].split("/")[-1]


def build_with_what_is_served(project: Project, manifest: Any) -> list[str]:
    """Generates and builds, and returns the vendor dependencies that it had to leave out."""
    vendor = manifest["spec"]["language"][project.language].get("vendor", {})
    left_out: list[str] = []
    while True:
        project.generate()
        try:
            project.build()
        except CommandFailure as failure:
            refusals = "\n".join(line for line in failure.output.splitlines() if NOT_SERVED.search(line))
            missing = [
                each for entries in vendor.values() for each in entries if each.rsplit("@", 1)[0] in refusals
            ]
            if not missing:
                raise
            left_out += missing
            for entries in vendor.values():
                entries[:] = [each for each in entries if each not in missing]
            project.clean()
            project.manifest.write_text(yaml.safe_dump(manifest, sort_keys=False))
        else:
            return left_out
