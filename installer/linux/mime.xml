<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-warpbench-project">
    <comment>Warpbench project</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="org.warpbench.Warpbench"/>
    <glob pattern="*.wbproj"/>
    <glob pattern="*.wbtrace"/>
  </mime-type>
</mime-info>
