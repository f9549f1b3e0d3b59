"""What one server allows. docs/hosting.md lists these."""

CONNECTIONS = 256
CONNECTIONS_PER_KEY = 64
SESSIONS_PER_CONNECTION = 10
LOGIN_SECONDS = 20
# Tables that one key has made and that are not finished.
TABLES_PER_KEY = 32
TABLES = 5000
UPLOAD_BYTES = 1024 * 1024
UPLOAD_SECONDS = 30
VOTE_SECONDS = 60
TALK_LENGTH = 120
TALK_GAP_SECONDS = 0.5
# Typing is read at this rate after a first burst, and what piles up beyond the backlog is dropped.
INPUT_BYTES_A_SECOND = 300
INPUT_BURST_BYTES = 1024
INPUT_BACKLOG_BYTES = 2048
# A screen that is this far behind gets no frames until it catches up.
FRAME_BACKLOG_BYTES = 32 * 1024
# Line mode cannot leave anything out, so a client that is this far behind is cut off.
OUTPUT_BACKLOG_BYTES = 256 * 1024
