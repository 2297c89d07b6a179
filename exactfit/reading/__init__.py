"""From what users type and save to exact columns, expressions and problems."""
