<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/flyback">
    <file>machines/bbc_os/os.rom</file>
    <!-- CMake lists the rest here. -->
    @embedded_files@
  </gresource>
</gresources>
