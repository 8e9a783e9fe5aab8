"""The marks by which a lab's parts are found. They are in the text, so they outlast metadata."""

import re

CHECK = re.compile(r"""\bcheck\(\s*["'](\w+)["']""")
PROGRESS = re.compile(r"""\bprogress\(\s*["']([\w-]+)["']""")
NAME = re.compile(r"^my_name\s*=(.*)", re.MULTILINE)
QUESTION = re.compile(r"^\*\*Question (\d+)\.\*\*", re.MULTILINE)
ANSWER = re.compile(r"\A\s*\*\*Answer (\d+)\.\*\*")
UNANSWERED = "*Double-click this cell, and write your answer in place of this sentence.*"
