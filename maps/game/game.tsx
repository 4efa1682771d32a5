<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="game" tilewidth="16" tileheight="16" tilecount="40" columns="8">
 <image source="game.png" width="128" height="80"/>
 <tile id="5">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="12" type="Brick"/>
 <tile id="13" type="Ladder">
  <objectgroup draworder="index">
   <object id="1" x="3" y="0" width="10" height="16"/>
  </objectgroup>
 </tile>
 <tile id="14" type="Plank">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="4"/>
  </objectgroup>
 </tile>
 <tile id="15" type="Plank">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="16" type="Spikes">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="24" type="Bridge"/>
 <tile id="25">
  <objectgroup draworder="index">
   <object id="1" x="1" y="1" width="14" height="14">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="35" type="Furniture">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="36" type="Furniture">
  <objectgroup draworder="index">
   <object id="1" x="3" y="3" width="10" height="10">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="37" type="Furniture">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="38" type="Furniture">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="39" type="Furniture">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
</tileset>
