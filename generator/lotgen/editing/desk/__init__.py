"""Serves the desk, the page of `lotgen play` on which an editor reviews, swaps and approves days.

`cards` says how each date stands, and `pages` fills the templates with them. `maker` searches for
the boards that are not stored, in memory. `actions` answers the browser's requests, through the
same functions as `lotgen swap` and `lotgen approve`.

All markup is made on the server. `desk.js` sends each press to it, asks it to make the days that
are due, and then fetches the page again and replaces the parts that have changed.
"""
