pytest_plugins = ["pytester", "support.bytecode", "support.tools", "support.page"]
