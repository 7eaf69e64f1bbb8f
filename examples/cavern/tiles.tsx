<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="32" tileheight="32" tilecount="24" columns="8">
 <image source="tiles.png" width="256" height="96"/>
</tileset>
