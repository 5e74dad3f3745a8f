"""The one way in: an action runs on a campaign, and all that it causes commits together."""
