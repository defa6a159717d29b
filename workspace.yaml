load_from:
  - python_module:
      module_name: knowbase_assets.definitions
      location_name: knowbase
