"""The text of a small sound PO file, and of OniSplit's XML for each kind of field."""

# Each message is for a text of `samples.instances`.
PO = r"""# A remark
msgid ""
msgstr ""
"Language: de\n"
"Content-Type: text/plain; charset=UTF-8\n"
"X-Oni-Release: us\n"

#. A note
msgctxt "level0/SUBTmessages/xwelcome"
msgid "ab ab"
msgstr ""
"ba "
"ba"

#, fuzzy
#| msgid "b"
msgctxt "level0/IGHHhud_help_info/1"
msgid "a"
msgstr "ä \"b\""

msgctxt "level0/TxtCdoor/1/main/1"
msgid "a [r.b] a"
msgstr "b [r.a] b"

#~| msgid "b"
#~ msgid "a"
#~ msgstr "b"

msgctxt "level0/WMM_m/1"
msgid "a"
msgid_plural "aa"
msgstr[0] "b"
msgstr[1] "bb"
"""

_FONT = "<Family>TSFFTahoma</Family><Style>Bold</Style><Color>1 2 3</Color><Size>10</Size>"
_HEADER = f"<Font>{_FONT}<Flags>Family Size</Flags></Font>"
_BOUNDS = "<X>1</X><Y>2</Y><Width>40</Width><Height>30</Height>"
_GLYPH = "".join(f"<Field>{number}</Field>" for number in (0, 4, 2, 2, 0, 2, 0))
_INSTANCES = {
    "TxtCdoor": f"""<TxtC id="0"><Pages>#1</Pages></TxtC>
<Instance id="1" type="IGPA"><Pages><Link>#2</Link></Pages></Instance>
<IGPG id="2">{_HEADER}<Image>art/t0.tga</Image><Text1>#3</Text1><Text2/></IGPG>
<IGSA id="3"><Strings><Link>#4</Link><Link>#5</Link></Strings></IGSA>
<IGSt id="4">{_HEADER}<Text>&#97; [r.b]<![CDATA[ a]]></Text></IGSt>
<IGSt id="5">{_HEADER}<Text xml:space="preserve"> </Text></IGSt>""",
    "WMDDload": f"""<WMDD id="0"><Caption>a</Caption><Id>151</Id><State>Visible</State>
<Style>ThinBorder Center</Style>{_BOUNDS}<Controls><WMDDControl><Text>ab</Text>
<Class>Label</Class><Id>0</Id><State>1</State><Style>65536</Style>{_BOUNDS}<Font>{_FONT}</Font>
</WMDDControl></Controls></WMDD>""",
    "TSFFother": f"""<TSFF id="0"><Language>#1</Language><Fonts><Link>#2</Link></Fonts></TSFF>
<TSFL id="1"><A/><Breaking>-</Breaking><B/><C/><D/></TSFL>
<TSFT id="2"><FontSize>7</FontSize><FontStyle>0</FontStyle><A>2</A><B>1</B><C>1</C><D>0</D>
<Glyphs><Link>#3</Link></Glyphs><GlyphBitmaps><Int32>255</Int32></GlyphBitmaps></TSFT>
<TSGA id="3"><Glyphs><TSGAGlyph>{_GLYPH}</TSGAGlyph></Glyphs></TSGA>""",
}
XML = {
    f"{name}.xml": f'<?xml version="1.0" encoding="utf-8"?>\n<Oni>\n{instances}\n</Oni>\n'
    for name, instances in _INSTANCES.items()
}
