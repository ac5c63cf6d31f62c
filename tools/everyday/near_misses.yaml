# These are the cases of fixtures/everyday/false.yaml. Each text holds one near miss and no link.
#
# A case stands for the real near misses of its `shape` (see near_misses.py), less those of a longer shape that
# has a case too. With `endings`, a row gives a case for each, which takes the place of □ and is added to the shape.
#
# A row has a `rule` only if a rule's own words decide it. Any other row counts in the figures and fails nobody.
# Shapes are case IDs, which users' baselines store: add rows, but change no text that has a rule.

# Numbers and versions
- {shape: number decimal, text: "It went up by 3.5 today", rule: HOST-TLD}
- {shape: number unit, text: "The file is 2.5mb now", rule: HOST-TLD}
- {shape: version three, text: "It broke in 2.6.18 again", rule: HOST-TLD}
- {shape: version four, text: "It is explained in 4.2.1.3 below"}
- {shape: version long, text: "It broke in 2.6.18.4.1 again", rule: HOST-TLD}
- {shape: version named, text: "It broke in atlas2.7 again", rule: HOST-TLD}
- {shape: version suffix, text: "It broke in 2.4.0rc1 again", rule: HOST-TLD}

# File names
- {shape: file no-tld, text: "Open atlas.rules again", rule: HOST-TLD}
- {shape: file no-tld plain, text: "Open atlas.□ again", rule: HOST-TLD, endings: conf list txt html gz exe dll jar log}
- {shape: file no-tld one-letter, text: "Open atlas.h again", rule: HOST-TLD}
- {shape: file no-tld underscore, text: "Open old_atlas.conf again", rule: HOST-TLD}
- {shape: file no-tld path, text: "Open /etc/atlas/maps.conf again", rule: HOST-TLD}
- {shape: file inner-tld, text: "It needs libatlas.so.6 too", rule: HOST-TLD}
- {shape: file tld, text: "Open atlas.mk again"}
- {shape: file tld plain, text: "Open atlas.□ again", rule: BARE-AMBIGUOUS, endings: py sh so zip md rs}
- {shape: file tld plain, text: "Open atlas.□ again", endings: pl pm in ac am cf target}
- {shape: file tld underscore, text: "Open old_atlas.py again", rule: BARE-AMBIGUOUS}
- {shape: file tld underscore, text: "Open old_atlas.□ again", endings: pl}
- {shape: file tld path, text: "Open /etc/atlas/main.cf again", rule: HOST-CONTEXT}
- {shape: file tld path, text: "Open tools/atlas.□ again", rule: HOST-CONTEXT, endings: py pl sh so win}

# Identifiers
- {shape: identifier no-tld, text: "Set atlas.layer first", rule: HOST-TLD}
- {shape: identifier no-tld plain short, text: "Set atlas.path first", rule: HOST-TLD}
- {shape: identifier no-tld plain long, text: "Set atlas.encoding first", rule: HOST-TLD}
- {shape: identifier no-tld one-letter, text: "Set point.x first", rule: HOST-TLD}
- {shape: identifier no-tld capital, text: "It raises atlas.LayerError then", rule: HOST-TLD}
- {shape: identifier no-tld capital short, text: "It gives an atlas.Path then", rule: HOST-TLD}
- {shape: identifier no-tld underscore, text: "Set atlas.layer_count first", rule: HOST-TLD}
- {shape: identifier no-tld call, text: "Use atlas.getlayers() for that", rule: HOST-TLD}
- {shape: identifier no-tld call medium, text: "Use atlas.close() for that", rule: HOST-TLD}
- {shape: identifier no-tld call short, text: "Use atlas.load() for that", rule: HOST-TLD}
- {shape: identifier inner-tld, text: "See atlas.support.layers for that", rule: HOST-TLD}
- {shape: identifier scope, text: "Use Atlas::Map for that", rule: SCHEME}
- {shape: identifier scope hex, text: "Use Trace::Atlas for that", rule: SCHEME}
- {shape: identifier tld, text: "Set atlas.report first"}
- {shape: identifier tld plain, text: "Set atlas.□ first", endings: name info data date new save call support site app win}
- {shape: identifier tld call, text: "Use atlas.show() for that"}
- {shape: identifier tld call, text: "Use atlas.□() for that", endings: open read run search info}
- {shape: identifier tld capital, text: "Pass atlas.Store to it", rule: BARE-CASE}
- {shape: identifier tld capital, text: "Run Atlas.□ first", rule: BARE-CASE, endings: PL}
- {shape: identifier tld capitals, text: "Start ATLAS.APP first"}

# Missing spaces
- {shape: missing-space no-tld, text: "we got home.maybe later", rule: HOST-TLD}
- {shape: missing-space no-tld plain short, text: "we got home.the bus was late", rule: HOST-TLD}
- {shape: missing-space no-tld plain long, text: "we got home.everyone is fine", rule: HOST-TLD}
- {shape: missing-space no-tld one-letter, text: "we got home.i am tired", rule: HOST-TLD}
- {shape: missing-space no-tld capital, text: "We got home.Thanks for the lift", rule: HOST-TLD}
- {shape: missing-space no-tld capital short, text: "We got home.The bus was late", rule: HOST-TLD}
- {shape: missing-space no-tld capitals, text: "WE GOT HOME.THANKS AGAIN", rule: HOST-TLD}
- {shape: missing-space tld plain, text: "i was at work.□ will see", rule: BARE-WEIGHT, endings: you}
- {shape: missing-space tld plain, text: "the bus was late.□ i will walk", rule: BARE-WEIGHT, endings: so now}
- {shape: missing-space tld plain, text: "i am at work.□ phone is off", rule: BARE-WEIGHT, endings: my}
- {shape: missing-space tld plain, text: "i am at work.□ me after six", rule: BARE-WEIGHT, endings: call}
- {shape: missing-space tld plain, text: "have a good night.□ you lots", rule: BARE-WEIGHT, endings: love}
- {shape: missing-space tld plain, text: "i got it today.□ was your day", rule: BARE-WEIGHT, endings: how}
- {shape: missing-space tld plain, text: "thanks for today.□ was great", rule: BARE-WEIGHT, endings: it}
- {shape: missing-space tld plain, text: "thanks for today.do come again", rule: BARE-WEIGHT}
- {shape: missing-space tld rare-word, text: "i am in the canteen.like i said"}
- {shape: missing-space tld rare-word, text: "we are at the depot.□ come quickly", endings: so}
- {shape: missing-space tld rare-word, text: "he went to tarnwick.□ the morning he is back", endings: in}
- {shape: missing-space tld rare-word, text: "mum made dumplings.□ was a treat", endings: it}
- {shape: missing-space tld rare-word, text: "the roads are icy.□ careful", endings: be}
- {shape: missing-space tld rare-word, text: "i left the clinic.□ on my way", endings: am}
- {shape: missing-space tld capital, text: "The bus was late.Meet me at six", rule: BARE-CASE}
- {shape: missing-space tld capital, text: "I am at work.□ was your day", rule: BARE-CASE, endings: How}
- {shape: missing-space tld capital, text: "I am at work.□ can call me", rule: BARE-CASE, endings: You}
- {shape: missing-space tld capital, text: "I am at work.□ news yet", rule: BARE-CASE, endings: "No"}
- {shape: missing-space tld capital, text: "It is cold.□ careful", rule: BARE-CASE, endings: Be}
- {shape: missing-space tld capital, text: "I am at work.□ then it is over", rule: BARE-CASE, endings: By}
- {shape: missing-space tld capital, text: "I am at work.□ it urgent", rule: BARE-CASE, endings: Is}
- {shape: missing-space tld capitals, text: "I AM OUTSIDE.CALL ME"}

# List numbers
- {shape: list no-tld, text: "We need 1.bread and milk", rule: HOST-TLD}
- {shape: list no-tld one-letter, text: "It came with 3.x too", rule: HOST-TLD}
- {shape: list no-tld capital, text: "The stops: 1.Harbour and so on", rule: HOST-TLD}
- {shape: list no-tld capital short, text: "The stops: 1.The harbour and so on", rule: HOST-TLD}
- {shape: list tld, text: "two things 1.it is late", rule: BARE-WEIGHT}
- {shape: list tld capital, text: "The floors: 2.Fashion and so on", rule: BARE-CASE}

# Abbreviations
- {shape: abbreviation no-tld, text: "Ask Dr.Keller about it", rule: HOST-TLD}
- {shape: abbreviation no-tld one-letter, text: "Take a coat, e.g. the red one", rule: HOST-TLD}
- {shape: abbreviation no-tld not-ascii, text: "ไปที่ ถ.สุขุมวิท ครับ", rule: HOST-TLD}
- {shape: abbreviation tld, text: "We flew to St.George today", rule: BARE-CASE}

# Handles and tickers
- {shape: handle at plain, text: "It says maria@laptop there", rule: MAIL-HANDLE}
- {shape: handle at dotted, text: "Start getty@tty1.service first", rule: HOST-TLD}
- {shape: handle no-tld, text: "Follow maria.keller for more", rule: HOST-TLD}
- {shape: handle tld, text: "Follow quillmere.th for more"}
- {shape: handle tld sigil, text: "Ask in #quillmere.org instead", rule: BARE-CHANNEL}
- {shape: ticker, text: "Sold QUIL4.SA at the close", rule: BARE-WEIGHT}
