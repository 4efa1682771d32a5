<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="courtyard" tilewidth="32" tileheight="48" tilecount="14" columns="7">
 <grid orientation="isometric" width="32" height="16"/>
 <image source="courtyard.png" width="224" height="96"/>
 <tile id="10">
  <objectgroup draworder="index">
   <object id="1" x="5" y="5" width="6" height="6">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="11">
  <objectgroup draworder="index">
   <object id="1" x="3" y="3" width="10" height="10">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="12">
  <objectgroup draworder="index">
   <object id="1" x="3" y="3" width="10" height="10"/>
  </objectgroup>
 </tile>
 <tile id="13">
  <objectgroup draworder="index">
   <object id="1" x="1" y="5" width="14" height="6"/>
  </objectgroup>
 </tile>
</tileset>
