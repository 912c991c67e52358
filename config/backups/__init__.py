"""Backing up and restoring.

`sqlite` and `postgresql` each do it for one kind of database, as `engines.Engine` describes.
`erasures` sees to it that a restore brings back nobody who was erased.
"""
