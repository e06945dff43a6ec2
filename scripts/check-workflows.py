#!/usr/bin/env python3
"""Runs the shell steps of the workflow that `packgen init` writes, and of the guide's GitLab job, in a git repository.

    scripts/check-workflows.py PACKGEN

A stand-in for `gh` keeps comments and releases in a folder. actionlint checks the steps that only GitHub can run.
"""

import json
import os
import subprocess
import sys
import tarfile
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

PROJECT = Path(__file__).resolve().parent.parent
GH = r"""#!/usr/bin/env bash
set -euo pipefail
echo "$*" >>"$HUB/calls"
case "$*" in
    "release list "*) ls -t "$HUB/releases" ;;
    "release download "*) cat "$HUB/releases/$3/levels.tar.gz" ;;
    "release create "*) mkdir "$HUB/releases/$3" && cp "$4" "$HUB/releases/$3" ;;
    "api --paginate "*) jq -r "$5" "$HUB/comments.json" ;;
    "api --silent --method "*) cp "${7#body=@}" "$HUB/comment" ;;
    *) exit 1 ;;
esac
"""


@dataclass
class Outcome:
    failed_step: str | None
    summary: str


class Game:
    """A game's repository, and what GitHub keeps for it."""

    def __init__(self, folder: Path, packgen: Path) -> None:
        self.folder = folder
        self.top = folder / "my game"
        self.hub = folder / "hub"
        for path in (self.top, self.hub / "releases", folder / "bin"):
            path.mkdir(parents=True)
        (folder / "bin/packgen").symlink_to(packgen)
        (folder / "bin/gh").write_text(GH)
        (folder / "bin/gh").chmod(0o755)
        (self.hub / "comments.json").write_text("[]")
        self.env = os.environ | {"PATH": f"{folder}/bin:{os.environ['PATH']}", "HUB": str(self.hub)}
        self.shell("git init -q && git config user.name test && git config user.email test@example.org")

    def shell(self, script: str, **env: str) -> None:
        command = ["bash", "-eo", "pipefail", "-c", script]
        subprocess.run(command, cwd=self.top, env=self.env | env, check=True, capture_output=True, text=True)

    def commit(self, old: str = "", new: str = "", *, lock: bool = True) -> None:
        recipe = self.top / "release.toml"
        assert old in recipe.read_text()
        recipe.write_text(recipe.read_text().replace(old, new))
        if lock:
            self.shell(f"packgen build release.toml --out-dir '{tempfile.mkdtemp(dir=self.folder)}'")
        self.shell("git add -A && git commit -qm change")

    def run_github(self, tag: str | None = None) -> Outcome:
        """Runs the workflow on the last commit, as a pull request or for a tag."""
        workflow = yaml.safe_load((self.top / ".github/workflows/levels.yml").read_text())
        temporary = Path(tempfile.mkdtemp(dir=self.folder))
        env = workflow["env"] | {
            "RUNNER_TEMP": str(temporary),
            "GITHUB_WORKSPACE": str(self.top),
            "GITHUB_STEP_SUMMARY": str(temporary / "page.md"),
            "GITHUB_REPOSITORY": "owner/game",
            "GITHUB_REF_NAME": tag or "7/merge",
            "NUMBER": "7",
        }
        steps = workflow["jobs"]["check"]["steps"] + (workflow["jobs"]["publish"]["steps"] if tag else [])
        failed_step = None
        for step in steps:
            condition = step.get("if", "")
            is_skipped = (tag and "pull_request" in condition) or (failed_step and "!cancelled()" not in condition)
            if "run" in step and not is_skipped:
                try:
                    self.shell(step["run"], **env, STATUS="failure" if failed_step else "success")
                except subprocess.CalledProcessError as error:
                    assert not failed_step, error.stderr
                    failed_step = step["name"]
        return Outcome(failed_step, (temporary / "page.md").read_text())

    def run_gitlab(self, job: dict[str, Any], **env: str) -> None:
        self.shell("rm -rf out base base-levels && git worktree prune")
        self.shell("\n".join(job["script"]), **env)


def check_github(game: Game) -> None:
    game.shell("git commit -qm start --allow-empty && packgen init . --repository owner/packgen")
    game.shell(
        'mkdir .packgen && cp "$ACTION" .packgen && actionlint && rm -r .packgen', ACTION=f"{PROJECT}/action.yml"
    )
    game.commit()
    first = game.run_github()
    assert not first.failed_step and "all levels are new" in first.summary, first
    assert "POST repos/owner/game/issues/7/comments" in (game.hub / "calls").read_text()

    comments = [
        {"id": 1, "user": {"type": "Bot"}, "body": "of another workflow"},
        {"id": 2, "user": {"type": "Bot"}, "body": (game.hub / "comment").read_text()},
    ]
    (game.hub / "comments.json").write_text(json.dumps(comments))
    game.commit("count = 200", "count = 250", lock=False)
    stale = game.run_github()
    assert stale.failed_step and "release.lock" in stale.summary, stale
    assert "PATCH repos/owner/game/issues/comments/2" in (game.hub / "calls").read_text()
    game.commit()
    assert "does not build" in game.run_github().summary

    game.commit("klasse_2", "klasse_3", lock=False)
    too_hard = game.run_github()
    assert too_hard.failed_step and "`max(largest_number) <= 100` fails" in too_hard.summary, too_hard
    game.shell("git reset -q --hard HEAD^")
    game.commit("count = 250", "count = 300")
    good = game.run_github()
    assert not good.failed_step and "250 → 300" in good.summary, good
    assert (game.hub / "comment").read_text().startswith(good.summary)

    assert not game.run_github("levels-1").failed_step
    with tarfile.open(game.hub / "releases/levels-1/levels.tar.gz") as archive:
        archive.extractall(game.top / "shipped/1", filter="data")
    game.commit("count = 300", "count = 350")
    reshuffled = game.run_github("levels-2")
    assert reshuffled.failed_step == "Keep the published levels as they are", reshuffled
    assert not (game.hub / "releases/levels-2").exists()
    game.commit("[[pack]]", 'shipped = "shipped/1"\n[[pack]]')
    assert not game.run_github("levels-2").failed_step
    assert (game.hub / "releases/levels-2").exists()


def check_gitlab(game: Game) -> None:
    guide = (PROJECT / "docs/guides/ci.md").read_text()
    job = yaml.safe_load(guide.split("```yaml\n# .gitlab-ci.yml\n")[1].split("```")[0])["levels"]
    game.shell("packgen init .")
    game.commit()
    game.run_gitlab(job)
    game.shell("git clean -qfd && git tag levels-0 && mkdir shipped && packgen build release.toml --out-dir shipped/0")
    game.commit("count = 200", "count = 250")
    try:
        game.run_gitlab(job)
        raise AssertionError("the job lets published levels change")
    except subprocess.CalledProcessError as error:
        assert "shipped/0" in error.stdout + error.stderr, error
    game.shell("git clean -qfd")
    game.commit("[[pack]]", 'shipped = "shipped/0"\n[[pack]]')
    game.run_gitlab(job, CI_MERGE_REQUEST_DIFF_BASE_SHA="HEAD^^")
    assert "200 → 250" in (game.top / "summary.md").read_text()


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for check in (check_github, check_gitlab):
        with tempfile.TemporaryDirectory() as folder:
            try:
                check(Game(Path(folder), Path(sys.argv[1]).resolve()))
            except subprocess.CalledProcessError as error:
                sys.exit(f"error: {error.cmd[-1]}\n{error.stdout}{error.stderr}")
    print("both workflows check, compare and gate a game's levels")


if __name__ == "__main__":
    main()
