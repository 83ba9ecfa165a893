"""The sandboxed program: confine this process, then run one request."""

import logging
import os
import pickle
import sys

from agent_mcp.pipelines.child.confinement import confine
from agent_mcp.pipelines.sandbox import READY


def main() -> None:
    request, isolation, readable = pickle.load(sys.stdin.buffer)
    # The code prints as it pleases, so the reply moves off standard output.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    confine(isolation, readable, request.limits)

    logging.disable()
    from agent_mcp.pipelines.child.execution import outcome_of

    replies.write(READY)
    replies.flush()
    replies.write(outcome_of(request).model_dump_json().encode())
    replies.flush()
    sys.stdout.flush()
    # No finaliser of the code's may run after its verdict.
    os._exit(0)


if __name__ == "__main__":
    main()
