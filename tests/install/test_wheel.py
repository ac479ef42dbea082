"""The wheel, installed alone in a new environment outside the checkout, runs the tour."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_tour_runs_from_a_wheel(tmp_path):
    def run(*command):
        environment = os.environ | {"TENSORGLOT_CACHE_DIR": str(tmp_path / "cache")}
        return subprocess.run(
            command, cwd=tmp_path, env=environment, check=True, stdout=subprocess.PIPE
        ).stdout

    shutil.copytree(
        ROOT, tmp_path / "source", ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "tests")
    )
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "./source")
    shutil.rmtree(tmp_path / "source")
    (wheel,) = tmp_path.glob("*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    assert {name.split("/")[0].split("-")[0] for name in names} == {"tensorglot"}
    assert sum(name.endswith("py.typed") for name in names) == 3
    run(sys.executable, "-m", "venv", "environment")
    run("environment/bin/pip", "install", wheel)
    assert b"held-out accuracy" in run("environment/bin/tensorglot", "tour")
