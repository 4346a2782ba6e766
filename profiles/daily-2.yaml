# Another name for daily.
extends: daily
