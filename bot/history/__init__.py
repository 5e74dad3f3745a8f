"""What reads or rewrites a campaign's past: the log, undo, exports, the debrief, erasing."""
