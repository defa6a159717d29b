"""Small project folders, run by the real command in processes of their own."""

import json
import os
import subprocess
import sys

KNOWBASE = [sys.executable, "-m", "knowbase_assets"]
COMPANIES = ["Oracle", "Adobe", "Nokia", "Siemens", "Intel", "Cisco", "Samsung"]


def document(document_id, *sentences):
    """JSON Lines with one section a sentence. Each sentence is a subject, a verb phrase and an object."""
    sections = []
    for subject, verb, target in sentences:
        text = f"{subject} {verb} {target}."
        places = ((0, subject), (len(text) - len(target) - 1, target))
        mentions = [{"char_start": at, "char_end": at + len(name), "label": name} for at, name in places]
        sections.append({"text": text, "mentions": mentions})
    return json.dumps({"document_id": document_id, "language": "en", "sections": sections}) + "\n"


def numbered_documents(count):
    """Each has a relation that all state, one that few do, and a sentence to reject."""
    return {
        f"d{number}.jsonl": document(
            f"d{number}",
            ("Google", "acquired", "YouTube"),
            (COMPANIES[number % 7], "sued", COMPANIES[(number + 1) % 7]),
            ("Kafka", "can integrate with", "Flink"),
        )
        for number in range(count)
    }


def make_project(home, files, *, tenant="default", batch_size=250):
    (home / "documents").mkdir(parents=True)
    settings = f'tenant = "{tenant}"\n[documents]\nlanguage = "en"\nbatch_size = {batch_size}\n'
    (home / "knowbase.toml").write_text(settings)
    for name, text in files.items():
        (home / "documents" / name).write_text(text, encoding="utf-8")
    return home


def start(home, **variables):
    environment = {**os.environ, **variables, "KNOWBASE_HOME": str(home), "OMP_NUM_THREADS": "1"}
    return subprocess.Popen(
        [*KNOWBASE, "run"], env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )


def finish(process, *, status=0):
    output, _ = process.communicate(timeout=400)
    assert process.returncode == status, output
    assert "Traceback" not in output, output
    return output


def run(home, *, status=0, **variables):
    return finish(start(home, **variables), status=status)
