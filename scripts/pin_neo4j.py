"""For maintainers: rewrite the list of Neo4j's jars after changing a version. Needs Maven."""

import hashlib
import subprocess
import tempfile
from pathlib import Path

ARTIFACTS = [("org.neo4j", "neo4j", "5.26.30"), ("org.neo4j.client", "neo4j-browser", "5.24.0")]
PINS = Path(__file__).parents[1] / "atlas" / "server" / "jars.tsv"


def main() -> None:
    """Let Maven resolve the runtime class path, and pin each jar by its SHA-256."""
    dependencies = "".join(
        f"<dependency><groupId>{group}</groupId><artifactId>{name}</artifactId>"
        f"<version>{version}</version></dependency>"
        for group, name, version in ARTIFACTS
    )
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(
            "<project><modelVersion>4.0.0</modelVersion><groupId>atlas</groupId>"
            "<artifactId>pins</artifactId><version>1</version>"
            f"<dependencies>{dependencies}</dependencies></project>"
        )
        options = [
            "-DincludeScope=runtime",
            "-DoutputAbsoluteArtifactFilename",
            "-DoutputFile=list",
        ]
        subprocess.run(["mvn", "-q", "-B", "dependency:list", *options], cwd=folder, check=True)
        lines = [line for line in Path(folder, "list").read_text().splitlines() if ":jar:" in line]
    rows = []
    for line in lines:
        group, name, _, *classifier, version, _, path = line.split()[0].split(":")
        digest = hashlib.sha256(Path(path).read_bytes()).hexdigest()
        rows.append(f"{group}\t{name}\t{version}\t{''.join(classifier)}\t{digest}\n")
    PINS.write_text("".join(sorted(rows)))


if __name__ == "__main__":
    main()
