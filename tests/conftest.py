"""What every test needs."""

import signal

# A background job starts with Ctrl-C ignored, and so would its children. The tests that press it would hang.
signal.signal(signal.SIGINT, signal.default_int_handler)
