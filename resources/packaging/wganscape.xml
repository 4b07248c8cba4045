<?xml version="1.0" encoding="UTF-8"?>
<!-- The desktop knows TOML, CSV and TSV, but has no type for NumPy's arrays. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-npy">
    <comment>NumPy array</comment>
    <glob pattern="*.npy"/>
    <magic>
      <match type="string" offset="0" value="\x93NUMPY"/>
    </magic>
  </mime-type>
</mime-info>
