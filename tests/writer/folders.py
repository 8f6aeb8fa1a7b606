"""A folder of files."""

from pathlib import Path


def write_files(folder, files):
    """Writes each file's bytes at its path under the folder, and returns the folder."""
    for name, data in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_bytes(data)
    return folder
