"""The SSH server."""

import warnings

# asyncssh still imports old ciphers, and the warnings would be the first thing that a host sees.
warnings.filterwarnings("ignore", module="asyncssh")
