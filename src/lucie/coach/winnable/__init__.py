"""Deals that the coach itself wins: finding them, their grades, and the daily lists."""
