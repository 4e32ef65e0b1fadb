<?xml version="1.0" encoding="UTF-8"?>
<!-- Other programs use .ron and .lib too, so those are told by their content. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gomoku-game">
    <comment>Gomoku game</comment>
    <comment xml:lang="zh_CN">五子棋棋谱</comment>
    <sub-class-of type="text/plain"/>
    <magic><match type="string" offset="0" value="Gomoku("/></magic>
  </mime-type>
  <mime-type type="application/x-piskvork-game">
    <comment>Piskvork game</comment>
    <comment xml:lang="zh_CN">Piskvork 棋谱</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.psq"/>
    <magic><match type="string" offset="0" value="Piskvorky "/></magic>
  </mime-type>
  <mime-type type="application/x-renlib">
    <comment>RenLib library</comment>
    <comment xml:lang="zh_CN">RenLib 棋谱库</comment>
    <magic><match type="string" offset="0" value="\xffRenLib\xff"/></magic>
  </mime-type>
  <mime-type type="application/x-renjunet-rif">
    <comment>RenjuNet database</comment>
    <comment xml:lang="zh_CN">RenjuNet 数据库</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.rif" weight="40"/>
  </mime-type>
</mime-info>
