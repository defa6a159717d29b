"""Why a pending edit has no verdict. Edits are counted under these words."""

HIDDEN = "a text is hidden or deleted"
TOO_LARGE = "a text is too large"
OVER_SIZE = "beyond backlog_size"
NO_ARTICLE = "not in an article"
NOT_JUDGED = "the method gave no verdict"
REQUEST_FAILED = "a request failed"
# Such a page counts as one edit.
HISTORY_FAILED = "the page's history could not be read, so it may have more"
NOT_COUNTED = "too far beyond backlog_size to be counted, so the page may have more"

FAILURES = (REQUEST_FAILED, HISTORY_FAILED)
PASSING = (*FAILURES, NOT_JUDGED)  # the next run tries again
