"""What a built wheel holds. benchmarks/install.py installs one and uses it."""

import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_wheel_holds_every_file_and_only_one_importable_name(tmp_path):
    build = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", tmp_path, ROOT]
    subprocess.run(build, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        shipped = {name for name in wheel.namelist() if ".dist-info/" not in name}
    files = [path for path in (ROOT / "atlas").rglob("*") if "__pycache__" not in path.parts]
    assert shipped == {path.relative_to(ROOT).as_posix() for path in files if path.is_file()}
