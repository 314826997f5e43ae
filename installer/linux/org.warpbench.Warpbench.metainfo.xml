<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.warpbench.Warpbench</id>
  <name>Warpbench</name>
  <summary>Workbench for NVIDIA GPUs</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later AND MIT AND LicenseRef-proprietary</project_license>
  <description>
    <p>
      Warpbench is for anyone with an NVIDIA GPU and a job to do, or a CUDA set-up that fails. Its runs are saved in
      projects, compared, and exported as reports.
    </p>
    <ul>
      <li>List and monitor GPUs</li>
      <li>Benchmark a GPU and test its health</li>
      <li>Record and explore any program's CUDA calls</li>
      <li>Find why CUDA fails, and fix it</li>
      <li>Align genomes, with MUMmer's results</li>
    </ul>
  </description>
  <launchable type="desktop-id">org.warpbench.Warpbench.desktop</launchable>
  <provides>
    <binary>warpbench</binary>
    <binary>warpbench-gui</binary>
    <mediatype>application/x-warpbench-project</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
