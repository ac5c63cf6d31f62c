# The ordinary values of each dimension of a link. cases.py makes fixtures/everyday/KEY.yaml of each top-level key.
#
# A table crosses `dimensions` with `values` into the cases everyday.DIMENSION.VALUE. Of the two texts, the one that
# holds □ takes the other in its place. Each is a text, or a mapping with `text` and its own `rule`, `level` or `what`.
# With `each`, a value is several, and the case holds a text for each; `fill` and `repeat` make a number into text.
# The `why` is the dimension's `what` and the value's name. Values given as one string are named by themselves.
# A table's `prefix` goes before its dimensions' names, and its `where` before their `what`. `host_rule` stands in for an
# END rule where the link ends with its host, and `mail_rule` for any rule where it is an address.
#
# ⸠ and ⸡ mark what the writer meant. Where UTS #58 takes more, `uts58` accepts that too: ⟧ is where its walk ends after
# a link with a path, query or fragment, and ⟦ where it starts an address's local part. A table with
# `prose_only` has no answer under `uts58`, and so gets no weight.
#
# Names are case IDs, which users' baselines store: add values, but rename and remove none. Hosts are made up or are
# well-known sites. Addresses are roles, or are at the domains reserved for examples.

usual:
  # Whole links in their commonest surroundings. Unlike the rest these vary several things at once, as real links do.
  - &usual
    rule: SPAN-EXACT
    level: should
    usual: true
    dimensions:
      usual-spaced: {what: An ordinary link between spaces, text: "See □ for details"}
      usual-line-end: {what: An ordinary link at the end of a line, text: "More: □\nThanks"}
      usual-stop: {what: An ordinary link before a full stop, text: "It is at □. Enjoy", rule: END-SOFT}
    values:
      <<: &common
        home-page: "⸠https://www.quillmere.org/⸡"
        site: "⸠http://www.quillmere.com⸡"
        folder: "⸠https://quillmere.org/projects/atlas/⸡"
        html-page: "⸠http://www.quill-mere.org/docs/howto/first-steps.html⸡"
        wiki-page: "⸠https://wiki.quillmere.org/wiki/Release_Notes⸡"
        issue: "⸠https://github.com/quillmere/atlas-cli/issues/1482⸡"
        bare-name: "⸠quillmere.org⸡"
        manual-page: "⸠https://docs.quillmere.org/en/latest/reference/map-layers.html⸡"
      org-home-page: "⸠http://www.quillmere.org/⸡"
      deep-folder: "⸠http://www.quillmere.org/software/atlas/manual/maps/layers/⸡"
      deep-page: "⸠https://quillmere.org/doc/manuals/atlas/html_node/en/layers.html⸡"
      agency: "⸠http://www.Quillmere.gov/maps.html⸡"
      archived-page: "⸠https://web.qm2.org/web/2024/http://tarnwick.com/⸡"
      numbered-article: "⸠http://www.quillmere.com/news/story/0,4586,2917,00.html⸡"
      http-home-page: "⸠http://www.quillmere.com/⸡"
      org-site: "⸠https://maps.quillmere.org⸡"
      repository: "⸠https://github.com/quillmere/atlas⸡"
      mailing-list: "⸠http://lists.quillmere.net/mailman/listinfo/atlas-users⸡"
      project-page: "⸠https://atlas.quillmere.net/⸡"
      package: "⸠https://CDN.Quill-Mere.org/package=atlas⸡"
      bug: "⸠https://bugs.quillmere.org/show_bug.cgi?id=70412⸡"
      search: "⸠http://www.quillmere.com/find.php?q=maps&page=2⸡"
      section: "⸠https://docs.quillmere.org/en/guide/setup.html#first-run⸡"
      api-entry: "⸠https://quillmere.io/api/#map_layer⸡"
      staff-page: "⸠http://www.cs.quillmere.edu/~mk/atlas/⸡"
      news-item: "⸠http://news.quillmere.co.uk/1/hi/world/2284783.stm⸡"
      standard: "⸠https://www.qm3.org/TR/maps/⸡"
      download: "⸠ftp://ftp.quillmere.org/pub/atlas/atlas-2.1.tar.gz⸡"
      bare-site: "⸠www.quillmere.com⸡"
      bare-subdomain: "⸠lists.quillmere.org⸡"
      bare-page: "⸠quillmere.com/atlas⸡"
      address: {text: "⸠info@quillmere.com⸡", rule: MAIL-END}
      list-address: {text: "⸠atlas-users@lists.quillmere.org⸡", rule: MAIL-END}
  - <<: *usual
    dimensions:
      usual-alone: {what: An ordinary link that is the whole text, text: "□"}
      usual-comma: {what: An ordinary link before a comma, text: "Try □, then ask", rule: END-SOFT}
      usual-round: {what: An ordinary link in round brackets, text: "The source (□) says so", rule: END-CLOSE}
      usual-round-stop: {what: An ordinary link in brackets that end a sentence, text: "It moved (□).", rule: END-CLOSE}
      usual-round-comma: {what: An ordinary link in brackets before a comma, text: "It moved (□), so", rule: END-CLOSE}
      usual-remark: {what: An ordinary link that ends a remark, text: "It moved (see □) since", rule: END-CLOSE}
      usual-colon: {what: An ordinary link that starts a line before a colon, text: "□: the source", rule: END-SOFT}
      usual-angle: {what: An ordinary link in angle brackets, text: "The source <□> says so", rule: END-CLOSE}
      usual-markdown: {what: An ordinary link in Markdown, text: "Read [this](□) first", rule: END-CLOSE}
      usual-changelog: {what: An ordinary link in a Markdown remark, text: "Fixed ([12](□))", rule: END-CLOSE}
      usual-commit: {what: An ordinary link in a Markdown list of commits, text: "* [[3f9](□)] - fix", rule: END-CLOSE}
      usual-badge: {what: An ordinary link in a Markdown badge, text: "[![Build](□)][ci]", rule: END-CLOSE}
    values: *common
  - <<: *usual
    rule: MAIL-END
    dimensions:
      usual-mail-spaced: {what: An ordinary address between spaces, text: "Ask □ for details"}
      usual-mail-angle: {what: An ordinary address after a name, text: "From the Desk <□> today"}
      usual-mail-angle-stop: {what: An ordinary address after a name that ends a sentence, text: "Ask the Desk <□>."}
      usual-mail-round: {what: An ordinary address in round brackets, text: "Ask the Desk (□) today"}
    values:
      role: "⸠sales@quillmere.com⸡"
      project: "⸠security@quillmere.org⸡"
      dotted: "⸠Press.Office@quillmere.com⸡"
      numbered: "⸠desk42@quill-mere.net⸡"
      campus: "⸠library@cs.quillmere.edu⸡"
      country: "⸠kontakt@quillmere.de⸡"
      long-role: "⸠documentationteam@lists.quillmere.org⸡"
      list: "⸠atlas-bugs@lists.quillmere.org⸡"
      long-list: "⸠atlas-announce-request@lists.atlas.quillmere.net⸡"

tlds:
  - level: should
    dimensions:
      tld-url: {what: The TLD of a URL, text: "Read ⸠https://quillmere.□/news⸡ first", rule: HOST-ANY}
      tld-bare: {what: The TLD of a bare host, text: "Go to ⸠www.quillmere.□⸡ today", rule: HOST-BARE}
      tld-mail: {what: The TLD of an address, text: "Write to ⸠info@quillmere.□⸡ today", rule: MAIL-LOCAL}
    values: >-
      com org net edu gov mil int info biz name io co ai app dev me tv cc xyz online site shop store tech blog cloud
      eu uk de fr nl it es pt be ch at se no dk fi ie pl cz sk hu ro bg gr hr si ee lt lv ru ua tr il ir ae in pk cn jp
      kr tw hk sg id vn th my ph au nz us ca mx br ar cl za ng ly to gl gg fm is sh rs im su tk cx nu
      co.uk ac.uk gov.uk com.au co.jp com.br com.cn co.in co.nz co.za
  # The long tail, several to a case. Those that BARE-AMBIGUOUS may refuse have a path.
  - rule: HOST-BARE
    level: should
    dimensions:
      tld-list: {what: Bare hosts with many TLDs, text: "⸠quillmere.□⸡", each: " or "}
    values:
      classic: com org net edu gov
      sponsored: mil int info biz aero asia coop jobs mobi museum travel
      popular: io co ai app dev me tv cc xyz online site shop store tech blog cloud
      western-europe: eu uk de fr nl it es pt be ch at se no dk fi ie
      eastern-europe: pl cz sk hu ro bg gr hr si ee lt lv ru ua tr
      asia: il ir ae in pk cn jp kr tw hk sg id vn th my ph
      elsewhere: au nz us ca mx br ar cl za ng ly gg fm
  - rule: HOST-BARE
    level: should
    dimensions:
      tld-rare: {what: Bare hosts with a path and rarer TLDs, text: "⸠quillmere.□/en⸡", each: " or "}
    values:
      countries-a: ac ad af ag al am ao aq as aw ax az
      countries-b: ba bb bd bf bh bi bj bm bn bo bs bt bw by bz
      countries-c-d: cd cf cg ci ck cm cr cu cv cw cx cy dj dm do dz
      countries-e-f: ec eg er et fj fk fo
      countries-g: ga gd ge gf gh gi gl gm gn gp gq gs gt gu gw gy
      countries-h-k: hm hn ht im iq is je jm jo ke kg kh ki km kn kp kw ky kz
      countries-l: la lb lc li lk lr ls lu
      countries-m: ma mc md mg mh mk ml mm mn mo mp mq mr ms mt mu mv mw mz
      countries-n-o: na nc ne nf ni np nr nu om
      countries-p-r: pa pe pf pg pm pn pr ps pw py qa re rs rw
      countries-s: sa sb sc sd sh sl sm sn so sr ss st su sv sx sy sz
      countries-t: tc td tf tg tj tk tl tm tn to tt tz
      countries-u-z: ug uy uz va vc ve vg vi vu wf ws ye yt zm zw
      short: art bio cat eco fun gay icu ink law one pro pub red run tel top vip win xxx zip
      four-letters: bank cafe chat city club game guru help host life link live love news page plus team wiki work zone
      five-letters: click email games group legal media money music ninja press rocks space today tools video world
      six-letters: agency center coffee design events expert health market online school social studio
      long: academy company digital network systems website business services software community education solutions
      longest: consulting foundation technology university engineering photography international
      places: africa amsterdam bayern berlin london moscow nyc paris quebec scot swiss tokyo wales wien
      brands: amazon apple aws bmw canon cern google microsoft sony youtube
      cyrillic: рф рус укр бел срб қаз бг онлайн сайт
      east-asian: 中国 中國 公司 网络 台灣 香港 한국 みんな コム
      other-scripts: ελ भारत ไทย გე հայ
      punycode: xn--p1ai xn--fiqs8s xn--3e0b707e xn--90ais xn--j1amh xn--wgbh1c xn--80asehdb
      punycode-short: xn--qxam xn--node xn--90ae xn--e1a4c xn--o3cw4h xn--h2brj9c xn--j6w193g xn--kpry57d xn--55qx5d
      punycode-long: xn--mgbaam7a8h xn--mgberp4a5d4ar xn--xkc2dl3a5ee0h xn--clchc0ea0b2g2a9gcd xn--vermgensberatung-pwb
      right-to-left: مصر السعودية امارات ایران קום
      trades: bar bike camera care clinic dental farm finance fitness garden insure kitchen pizza realty taxi wine
      common-words: best buzz cool expert global guide land market page photo plus review run science style tips works
      cheap: bid click cyou download loan lol men monster party quest rest sbs stream trade website win
      infrastructure: arpa post

hosts:
  - level: should
    dimensions:
      host-url: {what: The host of a URL, text: "Read ⸠https://□/news⸡ first", rule: HOST-LABEL}
      host-bare: {what: A bare host, text: "Go to ⸠□⸡ today", rule: HOST-BARE}
      host-mail: {what: The host of an address, text: "Write to ⸠info@□⸡ today", rule: MAIL-LOCAL}
    values:
      two-labels: tarnwick.com
      www: www.tarnwick.com
      www-and-digit: www2.quillmere.com
      three-labels: docs.quillmere.com
      four-labels: api.docs.quillmere.com
      five-labels: cdn.west.api.docs.quillmere.com
      seven-labels: node.rack.hall.west.api.quillmere.com
      twelve-labels: aa.bb.cc.dd.ee.ff.gg.hh.ii.jj.quillmere.com
      one-letter-name: q.com
      two-letter-name: qm.com
      three-letter-name: qmr.com
      one-letter-subdomain: m.quillmere.com
      label-of-20: quillmereandtarnwick.com
      label-of-33: quillmereandtarnwickhistorycircle.com
      label-of-48: thequillmereandtarnwickhistorycircleandbookgroup.com
      label-of-63: thequillmereandtarnwickhistorycircleandbookgroupannualgathering.com
      subdomain-of-40: deploypreviewforthequillmerehistorygroup.quillmere.com
      host-of-130: previewofthespringcatalogue.storefrontrenderingservice.productioncluster.northernregion.customerhosting.platformteam.quillmere.com
      hyphen: quill-mere.com
      three-hyphens: the-old-quill-mere.com
      hyphen-second: e-quillmere.com
      hyphen-before-last: quillmere-x.com
      hyphen-in-subdomain: my-shop.quillmere.com
      two-hyphens-together: preview--atlas.quillmere.com
      digit-first: 4quillmere.com
      digit-inside: quill2mere.com
      digit-last: quillmere24.com
      digits-only-name: 90417.com
      digits-only-subdomain: 2024.quillmere.com
      numbers-and-hyphens: ec2-203-0-113-25.compute-1.quillmere.com
      address-as-subdomains: 203.0.113.25.quillmere.com
      every-letter-and-digit: abcdefghijklm.nopqrstuvwxyz.q0123456789.com
      capital-first: Quillmere.com
      capitals-inside: www.QuillMere.com
      all-capitals: WWW.QUILLMERE.COM
      capitals-country: QUILLMERE.DE
      tld-as-subdomain: de.quillmere.com
      tld-as-name: www.info.com
      label-starts-with-tld: www.commonquill.network
      scheme-as-label: ftp.quillmere.com
      label-starts-with-scheme: httpd.quillmere.com
      underscore-in-subdomain: {text: my_shop.quillmere.com, rule: HOST-UNDERSCORE}
      umlaut: quillmöre.com
      accent-first: équillmere.com
      accent-last: quillmeré.com
      polish: żółwquill.com
      cyrillic: квилмир.com
      cyrillic-with-tld: квилмир.рф
      greek: κουιλμιρ.com
      han: 羽毛湖.com
      han-with-tld: 羽毛湖.中国
      kana: クイルミア.com
      hangul: 퀼미어.com
      arabic: كويلمير.com
      devanagari: क्विलमीर.com
      thai: ควิลเมียร์.com
      punycode: xn--bcher-kva.com
      punycode-subdomain: xn--bcher-kva.quillmere.com
      punycode-with-tld: xn--80akhbyknj4f.xn--p1ai
  - rule: HOST-ANY
    dimensions:
      intranet: {what: A host with no public TLD, text: "Open ⸠http://□⸡ now"}
    values:
      localhost: localhost
      localhost-and-slash: localhost/
      localhost-and-path: localhost/admin
      localhost-and-port: localhost:3000
      localhost-port-and-path: localhost:8080/api/users
      under-localhost: shop.localhost/cart
      one-label: intranet/news
      one-label-and-port: build-server:8080/jobs
      local: printer.local/status
      internal: wiki.corp.internal/start
      test: shop.test/cart
      example: shop.example/cart
      service-name: {text: "order_service:8000/health", rule: HOST-UNDERSCORE}
  - rule: HOST-PORT
    level: should
    dimensions:
      port-url: {what: The port of a URL, text: "Open ⸠https://quillmere.com:□/status⸡ now"}
      port-last: {what: A port that ends a bare host, text: "Open ⸠www.quillmere.com:□⸡ now"}
    values: 8 21 80 443 999 1024 3000 5432 8080 9999 10000 19999 27017 32768 49152 59999 60000 64738 65000 65499 65529 65535
  - rule: HOST-PORT
    level: should
    dimensions:
      port-then: {what: What follows a port, text: "Open ⸠https://quillmere.com:8443□ now"}
    values: {space: ⸡, slash: /⸡, query: "?tab=2⸡", fragment: "#top⸡", stop: ⸡., comma: "⸡,", colon: "⸡:", bracket: ⸡)}
  - rule: HOST-IPV4
    dimensions:
      ip-url: {what: An IP address in a URL, text: "Open ⸠http://□/status⸡ now"}
      ip-bare: {what: An IP address with no scheme, text: "Open ⸠□⸡ now"}
    values:
      loopback: 127.0.0.1
      zeros: 0.0.0.0
      home: 192.168.1.1
      office: 10.0.12.7
      container: 172.17.0.2
      two-digits: 10.45.67.99
      hundreds: 198.151.100.199
      two-hundreds: 203.200.213.249
      highest: 255.250.254.255
      port: 192.168.0.10:8080
      high-port: 10.1.2.3:50051
  - rule: HOST-IPV4
    dimensions:
      octet-first: {what: The first number of IP addresses, text: "⸠http://□.20.30.40/⸡", each: " "}
      octet-inner: {what: The inner numbers of IP addresses, text: "⸠http://10.□.□.40/⸡", each: " "}
      octet-last: {what: The last number of IP addresses, text: "⸠10.20.30.□⸡", each: " or "}
    values: {below-100: 1 9 10 55 99, hundreds: 100 109 150 199, two-hundreds: 200 209 226 249, highest: 250 254 255}
  - rule: HOST-IPV4
    dimensions:
      ip-then: {what: What follows an IP address, text: "Open □ now"}
    values:
      space: "⸠http://192.0.2.17⸡"
      stop: "⸠http://192.0.2.17⸡."
      query: "⸠http://192.0.2.17?tab=2⸡"
      path-with-no-scheme: "⸠192.168.1.20/admin⸡"
      comma-with-no-scheme: "⸠192.168.1.20⸡,"
      stop-with-no-scheme: "⸠192.168.1.20⸡."
      brackets-with-no-scheme: "(⸠192.168.1.20⸡) [⸠192.168.1.21⸡]"
      port-and-path-with-no-scheme: "⸠192.168.1.20:8080/Admin?tab=2⸡"
  - rule: HOST-ANY
    dimensions:
      ipv6: {what: An IPv6 address in a URL, text: "Open ⸠http://□⸡ now"}
    values:
      loopback: "[::1]/"
      port: "[::1]:8080/status"
      short: "[2001:db8::2f]/status"
      full: "[2001:0db8:85a3:0000:0000:8a2e:0370:7334]/status"
  - rule: KEEP-USERINFO
    prose_only: true
    dimensions:
      credentials: {what: Credentials before a host, text: "Use ⸠□⸡ now"}
    values:
      name: https://deploy@quillmere.com/atlas.git
      name-and-password: https://demo:letmein@quillmere.com/admin
      no-path: https://demo:letmein@quillmere.com
      port: https://demo:letmein@quillmere.com:8443/admin
      localhost: http://admin:admin@localhost:8080/
      ip: http://admin:12345@192.168.1.64/stream
      ftp: ftp://anonymous@ftp.quillmere.org/pub/
      hyphen-and-underscore: https://ci-bot_2:pass_word-1@quillmere.com/admin
      marks-in-password: https://demo:Se.cr!e$t+=@quillmere.com/admin
      escaped-password: https://demo:p%40ss%2F1@quillmere.com/admin
      long-token: https://oauth2:3f9a1c77e02b4d58a6c1f0e9b7d24a35c8e1f6b0@quillmere.com/atlas.git
  - rule: SCHEME
    dimensions:
      scheme-page: {what: The scheme of a page, text: "Get ⸠□://quillmere.com/files⸡ now"}
      scheme-site: {what: The scheme of a site, text: "Get ⸠□://quillmere.com⸡ now"}
    values:
      https: https
      http: http
      ftp: ftp
      ftps: ftps
      sftp: sftp
      ws: ws
      wss: wss
      http-in-capitals: HTTP
      https-in-capitals: HTTPS
      ftp-in-capitals: FTP
      capital-first: Https

addresses:
  - rule: MAIL-LOCAL
    dimensions:
      local: {what: The local part of an address, text: "Write to ⸠□@example.com⸡ today"}
    values:
      name: maria
      one-letter: m
      two-letters: mk
      dot: maria.keller
      initial: m.keller
      last-initial: maria.k
      two-dots: maria.j.keller
      five-dots: a.b.c.d.e.keller
      hyphen: no-reply
      three-hyphens: atlas-dev-announce-request
      two-hyphens-together: maria--keller
      hyphen-last: maria-
      underscore: maria_keller
      underscore-last: maria_
      plus: maria+news
      two-pluses: maria+shop+2024
      dot-hyphen-and-plus: anne-marie.keller+news
      digits-last: maria1987
      digit-first: 1maria
      digits-only: "40417788"
      number-and-name: 4041778+mkeller
      phone-number: "+15550100"
      capital-first: Maria
      capitals-and-dot: Maria.Keller
      all-capitals: MARIA
      every-letter: abcdefghijklmnopqrstuvwxyz
      every-capital: ABCDEFGHIJKLMNOPQRSTUVWXYZ
      every-digit: m0123456789
      apostrophe: maria.o'neill
      percent: maria%sales
      length-16: customerservices
      length-24: international.admissions
      length-33: undergraduate.admissions.helpdesk
      length-48: reply-3f9a1c77e02b4d58a6c1f0e9b7d24a35c8e1f6b09d
      length-64: bounce-3f9a1c77e02b4d58a6c1f0e9b7d24a35c8e1f6b09d7a2c4e6f8013579
      umlaut: jürgen
      accent-first: émile
      accent-last: josé
      cyrillic: мария
      han: 小明
      scheme-as-name: http
      www-as-name: www-data
      host-like: {text: maria.de, level: should}
      host-like-inside: {text: maria.de.souza, level: should}
  # Names that start like a scheme, or that a filter might take for something else.
  - rule: MAIL-LOCAL
    level: should
    dimensions:
      name-local: {what: Common local parts, text: "⸠□@quillmere.com⸡", each: " or "}
      name-subdomain: {what: Common subdomains, text: "⸠□.quillmere.com⸡", each: " or ", rule: HOST-BARE}
      name-domain: {what: Common words as a URL's domain, text: "⸠https://□.quillmere.org/□⸡", each: " or ", rule: HOST-ANY}
    values:
      like-mailto: mail mailer-daemon mailbox mailtools email webmail
      like-a-scheme: httpbin https ftpadmin wss tel file data news git ssh javascript
      like-www: w ww wwww www1 web
      roles: admin root postmaster noreply support contact hello office
      stages: test dev staging demo example localhost api cdn static v2
  - rule: MAIL-SCHEME
    dimensions:
      mailto: {what: An address with `mailto:`, text: "Write to □ today"}
    values:
      plain: "⸠mailto:info@quillmere.com⸡"
      dot: "⸠mailto:front.desk@quillmere.com⸡"
      hyphen-and-subdomain: "⸠mailto:atlas-users@lists.quillmere.org⸡"
      plus-and-digits: "⸠mailto:jobs+2024@quillmere.com⸡"
      country: "⸠mailto:info@quillmere.co.uk⸡"
      stop: "⸠mailto:info@quillmere.com⸡."
      angle-brackets: "<⸠mailto:info@quillmere.com⸡>"
      square-brackets: "[⸠mailto:info@quillmere.com⸡]"
      markdown: "[us](⸠mailto:info@quillmere.com⸡)"
      capital-first: {text: "⸠Mailto:info@quillmere.com⸡", level: should}
      capitals: {text: "⸠MAILTO:info@quillmere.com⸡", level: should}

parts:
  - rule: END-INCLUDE
    dimensions:
      path-inner: {what: A mark inside a path, text: "Read ⸠https://quillmere.org/old□new⸡ first"}
      query-inner: {what: A mark inside a query, text: "Read ⸠https://quillmere.com/find?q=old□new⸡ first"}
      fragment-inner: {what: A mark inside a fragment, text: "Read ⸠https://quillmere.org/guide#old□new⸡ first"}
    values:
      exclamation-mark: {text: "!", rule: END-SOFT}
      double-quote: {text: '"', rule: END-SOFT}
      hash: "#"
      dollar: $
      percent: "%"
      ampersand: "&"
      apostrophe: {text: "'", rule: END-SOFT}
      asterisk: "*"
      plus: +
      comma: {text: ",", rule: END-SOFT}
      hyphen: "-"
      dot: {text: ., rule: END-SOFT}
      slash: /
      colon: {text: ":", rule: END-SOFT}
      semicolon: {text: ;, rule: END-SOFT}
      equals: "="
      question-mark: {text: "?", rule: END-SOFT}
      at: "@"
      caret: ^
      underscore: _
      tilde: "~"
      round-brackets: {text: (1), rule: END-CLOSE}
      square-brackets: {text: "[1]", rule: END-CLOSE}
      braces: {text: "{1}", rule: END-CLOSE}
      two-dots: {text: .., rule: END-SOFT}
      two-hyphens: "--"
      escape: "%20"
      accented-letter: é
  - rule: END-INCLUDE
    dimensions:
      path-last: {what: A mark that ends a path, text: "Read ⸠https://quillmere.org/old□ first"}
      query-last: {what: A mark that ends a query, text: "Read ⸠https://quillmere.com/find?q=old□ first"}
      fragment-last: {what: A mark that ends a fragment, text: "Read ⸠https://quillmere.org/guide#old□ first"}
    values:
      hash: "#⸡"
      dollar: $⸡
      percent: "%⸡"
      ampersand: "&⸡"
      asterisk: "*⸡"
      plus: +⸡
      hyphen: "-⸡"
      slash: /⸡
      equals: "=⸡"
      at: "@⸡"
      caret: ^⸡
      underscore: _⸡
      tilde: "~⸡"
      digit: 7⸡
      capital: Z⸡
      escape: "%29⸡"
      accented-letter: é⸡
      round-brackets: {text: _(1)⸡, rule: END-CLOSE}
      square-brackets: {text: "=[1]⸡", rule: END-CLOSE}
      braces: {text: "{1}⸡", rule: END-CLOSE}
  - rule: END-SOFT
    dimensions:
      slash-then: {what: A mark after a final slash, text: "Read ⸠https://quillmere.org/docs/⸡□ Then ask"}
      query-then: {what: A mark after a query, text: "Read ⸠https://quillmere.com/find?id=42⸡□ Then ask"}
      fragment-then: {what: A mark after a fragment, text: "Read ⸠https://quillmere.org/guide#setup⸡□ Then ask"}
      bare-path-then: {what: A mark after a bare host's path, text: "Read ⸠quillmere.com/docs⸡□ Then ask"}
    values:
      stop: .
      comma: ","
      colon: ":"
      semicolon: ;
      exclamation-mark: "!"
      question-mark: "?⟧"
      double-quote: '"'
      apostrophe: "'"
      round-bracket: {text: ), rule: END-CLOSE}
      square-bracket: {text: "]", rule: END-CLOSE}
      brace: {text: "}", rule: END-CLOSE}
      angle-bracket: {text: ">", rule: END-CLOSE}
  - rule: END-INCLUDE
    dimensions:
      path: {what: A path, text: "Read ⸠https://quillmere.org/□⸡ first"}
    values:
      empty: ""
      one-letter: a
      one-digit: "7"
      depth-2: docs/setup
      depth-3: docs/guide/setup
      depth-5: docs/en/guide/server/setup
      depth-8: src/main/java/org/atlas/core/util/text
      depth-13: a/b/c/d/e/f/g/h/i/j/k/l/m
      depth-24: a/b/c/d/e/f/g/h/i/j/k/l/m/n/o/p/q/r/s/t/u/v/w/x
      every-letter-and-digit: abcdefghijklmnopqrstuvwxyz/ABCDEFGHIJKLMNOPQRSTUVWXYZ/0123456789
      html-file: index.html
      php-file: index.php
      pdf-file: report.pdf
      image-file: logo.png
      file-in-capitals: README.TXT
      file-named-like-a-host: src/setup.py
      archive: atlas-2.14.0.tar.gz
      package: pool/atlas_1.2+dfsg-3~bpo12_amd64.deb
      dot-folder: .well-known/security.txt
      parent-folder: docs/../index
      current-folder: docs/./index
      two-slashes: docs//setup
      two-slashes-first: /docs
      home-folder: ~maria/notes
      handle: "@maria"
      scoped-package: package/@atlas/core
      package-version: npm/atlas@2.14.0/index.js
      message-id: r/20240311.4417-1-list@example.com/
      date: 2024/03/11/spring
      time-stamp: logs/2024-03-11T09:30:00Z
      slug: how-to-bake-bread-at-home
      snake-case: Getting_Started_Guide
      camel-case: GettingStarted
      dunder: atlas/__init__.py
      hyphen-as-folder: atlas/-/issues
      underscore-first: _static/logo
      commit: commit/3f9a1c77e02b4d58a6c1f0e9b7d24a35c8e1f6b0
      uuid: item/123e4567-e89b-42d3-a456-426614174000
      range-with-two-dots: compare/v1.2..v1.3
      range-with-three-dots: compare/v1.2.0...v1.3.0
      namespace: wiki/Help:Contents
      module-name: pod/Text::Atlas::Tiny
      route-parameter: users/:id/posts
      template: {text: "users/{id}/posts", rule: END-CLOSE}
      shell-variable: {text: "files/${VERSION}/atlas", rule: END-CLOSE}
      wildcard: files/*/latest
      title-with-brackets: {text: wiki/Mercury_(planet), rule: END-CLOSE}
      title-with-two-pairs: {text: wiki/(What)_Now_(song), rule: END-CLOSE}
      nested-brackets: {text: (S(k2x9))/start.aspx, rule: END-CLOSE}
      empty-brackets: {text: api/close(), rule: END-CLOSE}
      version-in-brackets: {text: library/ms5327(v=vs.85).aspx, rule: END-CLOSE}
      title-with-comma: wiki/Portland,_Oregon
      title-with-apostrophe: wiki/Baker's_dozen
      title-with-two-apostrophes: wiki/Rock_'n'_roll
      title-with-exclamation-mark: wiki/Yes!_Tomorrow
      title-with-ampersand: wiki/R&D
      title-with-pluses: wiki/C++
      title-with-initials: wiki/J._R._Smith
      title-with-dash: wiki/1914–1918
      coordinates: maps/@48.8583,2.2944,17z
      map-data: maps/data=!3m1!4b1!4m5
      image-options: upload/w_300,h_200,c_fill/cat.jpg
      session: cart;jsessionid=A1B2C3D4
      doi: 10.1000/j.atlas.2024.03.011
      escaped-spaces: My%20Annual%20Report.pdf
      escaped-letters: wiki/%E6%9D%B1%E4%BA%AC
      escapes-in-small-letters: wiki/caf%c3%a9
      archived-url: web/20240311/https://tarnwick.com/news
      host-inside: site/tarnwick.com/news
      german: wiki/Größe
      vietnamese: wiki/Tiếng_Việt
      combining-accent: "wiki/Cafe\u0301s"
      russian: wiki/Москва
      greek: wiki/Αθήνα
      arabic: wiki/القاهرة
      persian-with-non-joiner: "wiki/کتاب\u200Cها"
      hebrew: wiki/ירושלים
      hindi: wiki/दिल्ली
      thai: wiki/กรุงเทพ
      chinese: wiki/北京
      japanese: wiki/東京タワー
      korean: wiki/서울
      rare-han: wiki/𠮷野
      emoji: tags/🎉
      currency-sign: deals/50€
  - rule: END-INCLUDE
    dimensions:
      query: {what: A query, text: "Read ⸠https://quillmere.com/find?□⸡ first"}
    values:
      key-alone: debug
      number-alone: "1710149400"
      one-pair: q=maps
      two-pairs: q=maps&page=2
      five-pairs: q=maps&page=2&sort=new&lang=en&safe=1
      twelve-pairs: a=1&b=2&c=3&d=4&e=5&f=6&g=7&h=8&i=9&j=10&k=11&l=12
      every-letter-and-digit: abcdefghijklmnopqrstuvwxyz=ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789
      empty-value: q=&page=2
      ampersand-first: "&q=maps"
      semicolons: p=atlas.git;a=commit;h=3f9a1c7
      tracking: utm_source=news&utm_medium=email&utm_campaign=spring-sale
      video: v=dQ4w-9Wg_cQ&t=42s
      words: q=old+town+maps
      escapes: q=old%20town%2C%20maps
      list: ids=4,8,15,16
      array: {text: "tag[]=old&tag[]=new", rule: END-CLOSE}
      nested-keys: {text: "filter[user][name]=maria", rule: END-CLOSE}
      json: {text: "where={%22id%22:4}", rule: END-CLOSE}
      call: {text: $filter=year(born)&$top=5, rule: END-CLOSE}
      bars: family=Lato|Roboto
      search-operator: q=is:open+label:bug
      negative-numbers: at=-33.86,-151.21
      version: v=2.14.0
      padded-token: token=bWFwcw==
      signed-token: jwt=eyJhbGc.eyJzdWIi.Sf-Kx_wRJ
      path-inside: next=/account/orders
      url-inside: to=https://tarnwick.com/news?id=4
      escaped-url-inside: to=https%3A%2F%2Ftarnwick.com%2Fnews
      host-inside: site=tarnwick.com
      address-inside: user=maria@example.com
      key-like-an-entity: q=maps&copy=1&reg=eu
      russian: q=карты
      chinese: q=地图
  - rule: END-INCLUDE
    dimensions:
      fragment: {what: A fragment, text: "Read ⸠https://quillmere.org/guide#□⸡ first"}
    values:
      word: setup
      number: "42"
      slug: getting-started
      capitals: SEC-OPTIONS
      section-number: section-3.2.1
      line-range: L10-L24
      dotted-name: atlas.maps.Layer
      dunder: Layer.__init__
      method: {text: draw(int), rule: END-CLOSE}
      route: /users/42
      hash-bang: "!/users/42"
      route-with-query: /find?q=maps&page=2
      pairs: page=4&zoom=150
      map-position: map=12/48.85/2.29
      chat-room: /#atlas:tarnwick.org
      text-directive: ":~:text=old%20town"
      escapes: caf%C3%A9
      russian: установка
      japanese: 概要
  - rule: END-PART
    dimensions:
      parts-url: {what: The parts after a URL's host, text: "Read ⸠https://tarnwick.com□⸡ first"}
      parts-bare: {what: The parts after a bare host, text: "Read ⸠tarnwick.com□⸡ first"}
    values:
      slash: /
      path: /docs
      folder: /docs/guide/
      file: /docs/index.html
      short-code: /3xK9aQ
      handle: /@maria
      query: "?ref=news"
      fragment: "#about"
      slash-and-query: /?ref=news
      slash-and-fragment: /#about
      query-and-fragment: "?ref=news#about"
      folder-and-query: /docs/?ref=news
      all-three: /docs/setup?lang=en&v=2#about
      port-and-all-three: ":8080/Docs/Setup?Lang=EN#About"
      escapes: /My%20Notes?to=%2Fhome
      brackets: /wiki/Mercury_(planet)
      non-ascii: /wiki/Größe
      url-inside: /go?to=https://quillmere.org/news
      address-inside: /find?user=maria@example.com
      host-inside: /site/quillmere.org
  # The marks that a link may hold, where an extractor's look-ahead or look-behind is another.
  - rule: END-INCLUDE
    dimensions:
      mark-first: {what: A mark that starts a part, text: "⸠https://quillmere.org/□a⸡ ⸠https://quillmere.org/a?□b⸡ ⸠https://quillmere.org/a#□b⸡"}
      mark-twice: {what: A mark twice or three times in a path, text: "⸠https://quillmere.org/a□□b⸡ ⸠https://quillmere.org/a□□□1⸡"}
      mark-before: {what: A mark before each kind of character, text: "⸠https://quillmere.org/a□/b⸡ ⸠https://quillmere.org/a□%20b⸡ ⸠https://quillmere.org/1□2□B□é⸡ ⸠https://quillmere.org/?a=□&b=□-1⸡"}
    values:
      exclamation-mark: {text: "!", rule: END-SOFT}
      dollar: $
      ampersand: "&"
      apostrophe: {text: "'", rule: END-SOFT}
      plus: +
      comma: {text: ",", rule: END-SOFT}
      hyphen: "-"
      dot: {text: ., rule: END-SOFT}
      colon: {text: ":", rule: END-SOFT}
      semicolon: {text: ;, rule: END-SOFT}
      equals: "="
      question-mark: {text: "?", rule: END-SOFT}
      at: "@"
      underscore: _
      tilde: "~"
  - rule: SPAN-EXACT
    level: should
    dimensions:
      edge-url: {what: The first and last characters of a URL's host and path, text: "⸠https://□uillmer□.com/□uid□⸡", each: " "}
      edge-bare: {what: The first and last characters of a bare host's name, text: "⸠□uillmer□.com⸡", each: " "}
      edge-mail: {what: The first and last characters of a local part, text: "⸠□ari□@example.com⸡", each: " "}
    values:
      small-letters: a b c d e f g h i j k l m n o p q r s t u v w x y z
      capitals: A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
      digits: 0 1 2 3 4 5 6 7 8 9
  - rule: SPAN-SIZE
    dimensions:
      path-length: {what: A path of this many characters, text: "Read ⸠https://quillmere.org/□⸡ first", fill: notes-on-maps/}
      query-length: {what: A query of this many characters, text: "Read ⸠https://quillmere.com/find?t=□⸡ first", fill: Qm9va3M4}
    values: 40 70 130 260 520 1100 2100

around:
  - level: should
    dimensions: &links
      page: {what: a page's URL, text: "⸠https://quillmere.org/docs⸡"}
      site: {what: a site's URL, text: "⸠https://quillmere.org⸡", host_rule: END-PART}
      bare: {what: a bare host, text: "⸠www.quillmere.com⸡", host_rule: END-PART}
      mail: {what: an address, text: "⸠help@quillmere.com⸡", host_rule: MAIL-END}
    prefix: after-
    where: After
    rule: END-SOFT
    values:
      space: {text: "Try □ next", rule: END-HARD}
      end-of-text: {text: "Try □", rule: END-HARD}
      line-feed: {text: "Try □\nnext", rule: END-HARD}
      crlf: {text: "Try □\r\nnext", rule: END-HARD}
      tab: {text: "Try □\tnext", rule: END-HARD}
      no-break-space: {text: "Try □\u00A0next", rule: END-HARD}
      stop: "Try □. It helps"
      stop-at-end-of-text: "Try □."
      stop-at-end-of-line: "Try □.\nIt helps"
      comma: "Try □, it helps"
      comma-at-end-of-text: "Try □,"
      colon: "Try □: it helps"
      semicolon: "Try □; it helps"
      exclamation-mark: "Try □! It helps"
      exclamation-mark-at-end-of-text: "Try □!"
      three-exclamation-marks: "Try □!!! It helps"
      question-mark: "Tried □?⟧ It helps"
      question-mark-at-end-of-text: "Tried □?⟧"
      question-and-exclamation-mark: "Tried □?⟧! It helps"
      two-dots: "Try □.. it helps"
      three-dots: "Try □... it helps"
      closing-bracket: {text: "(or try □) next", rule: END-CLOSE}
      stop-and-bracket: "(Or try □.) Next"
      bracket-and-comma: {text: "(or try □), next", rule: END-CLOSE}
      bracket-and-colon: {text: "(or try □): next", rule: END-CLOSE}
      bracket-and-semicolon: {text: "(or try □); next", rule: END-CLOSE}
      two-brackets: {text: "(ask (or try □)) next", rule: END-CLOSE}
      stop-and-quote: 'He said "try □." Fine'
      comma-and-quote: '"Try □," he said'
      unopened-bracket: {text: "a) Try □) next", rule: END-CLOSE}
      remark: {text: "Try □ (it helps)", rule: END-HARD}
      smiley: {text: "Try □ :)", rule: END-HARD}
      line-break-tag: {text: "Try □<br>next⟧", rule: STOP-CHAR}
      escaped-line-feed: {text: 'Try □\n⟧ next', rule: STOP-CHAR}
  - level: should
    dimensions: *links
    prefix: before-
    where: Before
    rule: SPAN-EXACT
    values:
      start-of-text: "□ can help"
      line-feed: "Try\n□ next"
      crlf: "Try\r\n□ next"
      tab: "Try\t□ next"
      indent: "Try:\n    □ next"
      no-break-space: "Try\u00A0□ next"
      bullet: "- □ can help"
      glued-bullet: "•□ can help"
      quoted-mail: "> □ can help"
      glued-quoted-mail: ">□ can help"
      colon: "Contact:□ or call"
      comma: "Thanks,□ can help"
      semicolon: "Thanks;□ can help"
      equals: {text: "⟦contact=□ is set", mail_rule: MAIL-START}
      opening-bracket: "Ask (□ can help) first"
      footnote: "[1] □ can help"
      glued-footnote: "[1]□ can help"
      arrow: "Help →□ now"
      em-dash: "Help—□ has it"
      emoji: "Help 👉□ now"
      emoji-earlier: "🎉🎉 Try □ next"
      accents-earlier: "Déjà vu à İzmir, Straße: □ next"
      dots-earlier: "Done. See e.g. v1.2 at □ next"
      at-sign-earlier: "Ask @maria or □ next"
  - level: should
    dimensions: *links
    prefix: inside-
    where: Around
    rule: END-CLOSE
    values:
      round-brackets: "Ask us (□) first"
      round-brackets-and-stop: "Ask us (□). Thanks"
      round-brackets-and-spaces: {text: "Ask us ( □ ) first", rule: END-HARD}
      round-brackets-and-one-space: "Ask us ( □) first"
      square-brackets-and-words: "Ask us [at □] first"
      square-brackets: "Ask us [□] first"
      square-brackets-and-stop: "Ask us [□]. Thanks"
      braces: {text: "Ask us ⟦{□} first", mail_rule: MAIL-START}
      angle-brackets: "Ask us <□> first"
      angle-brackets-and-stop: "Ask us <□>. Thanks"
      angle-brackets-and-comma: "Ask us <□>, first"
      angle-brackets-and-colon: "From us <□>: hello"
      angle-brackets-and-semicolon: "For us <□>; hello"
      angle-brackets-and-word: "Ask <□>first"
      angle-brackets-in-quotes: 'Ask "Us <□>" first'
      angle-brackets-in-emphasis: "Ask *Us <□>* first"
      angle-and-round-brackets: "Ask us (<□>) first"
      double-quotes: {text: 'Ask "□" first', rule: END-SOFT}
      double-quotes-and-stop: {text: 'Ask "□". Thanks', rule: END-SOFT}
      single-quotes: {text: "Ask ⟦'□' first", rule: END-SOFT, mail_rule: MAIL-START}
      curly-quotes: {text: "Ask “□” first", rule: END-SOFT}
      curly-single-quotes: {text: "Ask ‘□’ first", rule: END-SOFT}
      backticks: {text: "Ask ⟦`□`⟧ first", rule: STOP-CHAR}
      bold: {text: "Ask ⟦**□**⟧ first", rule: STOP-MARK}
      markdown-link: "Ask [us](□). Thanks"
      markdown-badge: "[![Build](□)][ci] passes"
      markdown-title: 'Ask [us](□ "Help") first'
      markdown-table: {text: "⟦|Help|□|open|⟧", rule: STOP-CHAR}
      rst-link: "Ask `us <□>`_ first"
      html-attribute: {text: '<a href="□">us</a>', rule: STOP-QUOTE}
      html-element: {text: "<td>□</td⟧>", rule: STOP-CHAR}
      json: {text: '{"help":"□","open":true⟧}', rule: STOP-QUOTE}
      call: {text: 'open("□");', rule: END-SOFT}
  - level: should
    dimensions: *links
    prefix: language-
    where: Around
    rule: END-SOFT
    values:
      french-guillemets: "Voir «\u00A0□\u00A0» ici"
      french-narrow-space: {text: "Voir □\u202F! Merci", rule: END-HARD}
      german-quotes: "Siehe „□“ hier"
      german-guillemets: "Siehe »□« hier"
      single-guillemets: "Voir ‹□› ici"
      spanish-exclamation: "¡□ te ayuda!"
      russian-guillemets: "Смотрите «□», там всё"
      russian-stop: "Смотрите □. Там всё"
      arabic-comma: "راجع □، ثم اسأل"
      arabic-question-mark: "هل جربت □؟ شكرا"
      hebrew-stop: "ראו □. תודה"
      direction-marks: {text: "ראו \u200E□\u200F⟧ תודה", rule: STOP-CHAR}
      hindi-danda: "देखें □। धन्यवाद"
      thai-glued-before: {text: "⟦ดูที่□ ครับ", rule: HOST-SCRIPT}
      chinese-glued-before: {text: "⟦请访问□ 了解", rule: HOST-SCRIPT}
      chinese-colon: {text: "联系：□ 谢谢", rule: SPAN-EXACT}
      chinese-stop: "请访问 □。"
      chinese-stop-and-text: {text: "请访问 □。谢谢⟧", rule: STOP-WIDE}
      chinese-comma-and-text: {text: "请访问 □，谢谢⟧", rule: STOP-WIDE}
      chinese-brackets: {text: "帮助（□）在此", rule: END-CLOSE}
      chinese-thick-brackets: {text: "帮助【□】在此", rule: END-CLOSE}
      chinese-stop-before: {text: "谢谢。□ 可以帮忙", rule: SPAN-EXACT}
      japanese-comma-before: {text: "詳しくは、□ まで", rule: SPAN-EXACT}
      japanese-glued-before: {text: "⟦詳しくは□ まで", rule: HOST-SCRIPT}
      japanese-particle: {text: "詳しくは □をご覧ください⟧", rule: STOP-PARTICLE}
      japanese-comma: {text: "詳しくは □、または電話⟧", rule: STOP-WIDE}
      japanese-corner-brackets: {text: "詳しくは「□」まで", rule: END-CLOSE}
      japanese-remark: {text: "詳しくは □（英語）⟧", rule: STOP-WIDE}
      japanese-wide-space: {text: "詳細\u3000□\u3000まで", rule: END-HARD}
      korean-particle: {text: "자세한 내용은 □에서⟧ 확인", rule: STOP-PARTICLE}
  - prose_only: true
    dimensions: *links
    prefix: markup-
    where: Around
    values:
      escaped-angle-brackets: {text: "Ask us &lt;□&gt; first", rule: STOP-ENTITY}
      bbcode: {text: "Ask [b]□[/b] first", rule: STOP-LABEL}
      slack: {text: "Ask <□|us> first", rule: STOP-LABEL}
      colour-codes: {text: "Ask \e[1;34m□\e[0m first", rule: TEXT-COLOUR}
      italics: {text: "Ask _□_ first", rule: STOP-MARK}
      strikethrough: {text: "Ask ~~□~~ first", rule: STOP-MARK}
      ellipsis: {text: "Ask □… or not", rule: STOP-ELLIPSIS}
      wide-bars: {text: "案内｜□｜窓口まで", rule: STOP-WIDE}
      zero-width-spaces: {text: "Ask \u200B□\u200B first", rule: STOP-CHAR}
  # After a path the standard takes these in, so only a host ends before them.
  - level: should
    rule: END-PART
    dimensions:
      site-then: {what: After a site's URL, text: "⸠https://quillmere.org⸡"}
      bare-then: {what: After a bare host, text: "⸠www.quillmere.com⸡"}
      mail-then: {what: After an address, text: "⸠help@quillmere.com⸡", rule: MAIL-END}
    values:
      possessive: "It is □'s job"
      curly-possessive: "It is □’s job"
      comma-and-word: "Try □,it helps"
      glued-remark: "Try □(free) next"
      glued-footnote: "Try □[1] next"
      em-dash: "Try □—it helps"
      ellipsis: "Try □… it helps"
      asterisk: "Try □* next"
      emoji: "Try □👍 next"
      wide-bar: "案内｜□｜窓口"
      han: {text: "请访问 □了解", rule: HOST-SCRIPT}
  # The other marks, each glued to links of every kind. Those that a host or local part may hold are left out.
  - level: should
    rule: SPAN-EXACT
    dimensions:
      glued-to-url: {what: A mark before URLs, text: "□⸠https://quillmere.org/docs⸡ or\n□⸠http://quillmere.org⸡ or this□⸠https://tarnwick.com/⸡"}
    values:
      <<: &openers
        exclamation-mark: "!"
        hash: "#"
        ampersand: "&"
        asterisk: "*"
        plus: +
        comma: ","
        colon: ":"
        semicolon: ;
        equals: "="
        question-mark: "?"
        caret: ^
        bar: "|"
        tilde: "~"
        closing-bracket: )
        closing-square-bracket: "]"
        closing-angle-bracket: ">"
        en-dash: –
        ellipsis: …
      hyphen: "-"
      dot: .
      slash: /
      at: "@"
      underscore: _
      dollar: $
      percent: "%"
      digit: "1"
  - level: should
    rule: SPAN-EXACT
    dimensions:
      glued-to-bare: {what: A mark before bare hosts, text: "□⸠quillmere.org⸡ or\n□⸠www.quillmere.org/docs⸡ or this□⸠tarnwick.com⸡"}
    values:
      <<: *openers
      hash: {text: "#", frame: "□⸠www.quillmere.org/docs⸡ or this□⸠tarnwick.com⸡"}  # `#quillmere.org` is a channel.
  - level: should
    rule: SPAN-EXACT
    dimensions:
      glued-to-ip: {what: A mark before an IP address, text: "Use host□⸠192.168.1.20⸡ now"}
    values: *openers
  - level: should
    rule: END-PART
    dimensions:
      hosts-then: {what: A mark after hosts, text: "⸠https://quillmere.org⸡□ or ⸠tarnwick.com⸡□ or ⸠help@example.com⸡□ or ⸠quillmere.org:8080⸡□"}
    values: {dollar: $, ampersand: "&", plus: +, equals: "=", caret: ^, bar: "|", tilde: "~", backslash: \, en-dash: –, middle-dot: ·}
  - level: should
    rule: END-HARD
    dimensions:
      spaces-url: {what: Rarer spaces around URLs, text: "See□⸠https://quillmere.org/docs⸡□or□⸠https://tarnwick.com⸡□now"}
      spaces-other: {what: Rarer spaces around a bare host and an address, text: "See□⸠quillmere.org⸡□or□⸠help@example.com⸡□now"}
    values:
      two-spaces: "  "
      blank-line: "\n\n"
      carriage-return: "\r"
      form-feed: "\f"
      vertical-tab: "\v"
      next-line: "\x85"
      en-space: "\u2002"
      em-space: "\u2003"
      thin-space: "\u2009"
      line-separator: "\u2028"
      paragraph-separator: "\u2029"
      nul: "\0"

several:
  # An extractor's state after one link, or after a near miss, must not spoil the next ones.
  - rule: SPAN-EXACT
    level: should
    dimensions:
      then-urls: {what: Before more URLs, text: "Get □ and ⸠https://tarnwick.com⸡ or ⸠http://tarnwick.net/a⸡ for v1.3 now"}
      then-hosts: {what: Before bare hosts, text: "Get □ and ⸠tarnwick.org⸡ or ⸠tarnwick.net⸡ for v1.3 now"}
      then-mail: {what: Before addresses, text: "Get □ and ⸠help@example.com⸡ or ⸠info@example.net⸡ for v1.3 now"}
    values:
      archive: "⸠https://quillmere.com/get/atlas-1.2.3.zip⸡"
      many-tlds: "⸠https://de.shop.quillmere.co.uk/app.info/readme.md⸡"
      url-in-query: "⸠https://quillmere.com/go?to=http://quillmere.org/a.html⸡"
      address-in-query: "⸠https://quillmere.com/find?user=maria@example.com⸡"
      port: "⸠http://quillmere.com:8080/⸡"
      localhost: "⸠http://localhost:3000⸡"
      ip: "⸠http://192.0.2.17/⸡"
      brackets: "(⸠https://quillmere.com/wiki/Mercury_(planet)⸡)"
      quotes: '"⸠https://quillmere.com/docs⸡"'
      markdown: "[this](⸠https://quillmere.com/docs⸡)"
      non-ascii: "⸠https://quillmere.com/wiki/𠮷野⸡"
      bare-host: "⸠www.quillmere.com.au⸡"
      address: "⸠maria.de.souza@example.com⸡"
      mailto: "⸠mailto:info@quillmere.com⸡"
      file-names: "notes.txt, .com files, a.b"
      handle: "@maria's 2@3"
      scheme-alone: "http:// links"
      open-bracket: "it :( or [ or \" or ' or <"
  - rule: SPAN-EXACT
    level: should
    dimensions:
      two-pages: {what: Between two URLs, text: "See ⸠https://quillmere.org/old⸡□⸠https://tarnwick.com/new⸡ now"}
      two-bare: {what: Between two bare hosts, text: "See ⸠quillmere.org⸡□⸠tarnwick.com⸡ now"}
      two-mail: {what: Between two addresses, text: "Ask ⸠help@quillmere.org⸡□⸠info@tarnwick.com⸡ now"}
    values:
      space: " "
      word: " and "
      comma-and-space: ", "
      semicolon-and-space: "; "
      line-feed: "\n"
      crlf: "\r\n"
      tab: "\t"
      spaced-bar: " | "
      spaced-slash: " / "
      sentences: ". Or "
  - rule: SPAN-EXACT
    level: should
    dimensions:
      several: {what: Several links in a text, text: "□"}
    values:
      same-url-twice: "⸠https://quillmere.org/docs⸡ moved, so update ⸠https://quillmere.org/docs⸡"
      same-host-twice: "⸠quillmere.org⸡ is down, and ⸠quillmere.org⸡ is slow"
      same-address-twice: "⸠help@quillmere.org⸡ is new, so use ⸠help@quillmere.org⸡"
      longer-then-shorter: "⸠https://quillmere.org/docs/setup⸡ is under ⸠https://quillmere.org/docs⸡"
      shorter-then-longer: "⸠https://quillmere.org⸡ holds ⸠https://quillmere.org/docs⸡"
      url-then-its-host: "⸠https://quillmere.org/docs⸡ is on ⸠quillmere.org⸡"
      host-then-its-url: "⸠quillmere.org⸡ holds ⸠https://quillmere.org/docs⸡"
      address-then-its-host: "⸠help@quillmere.org⸡ is at ⸠quillmere.org⸡"
      host-then-its-address: "⸠quillmere.org⸡ has ⸠help@quillmere.org⸡"
      url-then-address: "See ⸠https://quillmere.org/docs⸡ or ask ⸠help@tarnwick.com⸡"
      address-then-url: "Ask ⸠help@tarnwick.com⸡ or see ⸠https://quillmere.org/docs⸡"
      three-kinds-twice: "⸠a@example.com⸡ ⸠tarnwick.com⸡ ⸠http://quillmere.org⸡ ⸠b@example.org⸡ ⸠tarnwick.net⸡ ⸠https://quillmere.net/x⸡"
      three-schemes: "⸠http://quillmere.org/a⸡ ⸠ftp://quillmere.org/b⸡ ⸠https://quillmere.org/c⸡"
      host-and-ip: "⸠quillmere.org⸡ is ⸠192.0.2.17⸡ and ⸠tarnwick.com⸡ is ⸠198.51.100.4⸡"
      addresses-and-glued-commas: "To: ⸠a@example.com⸡,⸠b@example.org⸡,⸠c@example.net⸡"
      addresses-and-glued-semicolons: "To: ⸠a@example.com⸡;⸠b@example.org⸡;"
      hosts-and-glued-commas: "allow ⸠quillmere.org⸡,⸠tarnwick.com⸡"
      mail-header: 'To: "Help" <⸠help@quillmere.org⸡>, Info <⸠info@tarnwick.com⸡>'
      each-in-brackets: "Old (⸠https://quillmere.org/old⸡) and new (⸠https://tarnwick.com/new⸡)"
      each-in-quotes: 'Old "⸠https://quillmere.org/old⸡" and new "⸠https://tarnwick.com/new⸡"'
      markdown-shows-its-url: "[⸠https://quillmere.org/docs⸡](⸠https://quillmere.org/docs⸡)"
      markdown-shows-its-host: "[⸠quillmere.org⸡](⸠https://quillmere.org/⸡)"
      markdown-badge: "[![Build](⸠https://quillmere.org/ci.svg⸡)](⸠https://quillmere.org/ci⸡)"
      title-in-brackets: "The planet (⸠https://quillmere.org/wiki/Mercury_(planet)⸡) and ⸠https://tarnwick.com/⸡"
      access-log: '[11/Mar/2024:09:30:00] "GET /docs HTTP/1.1" 200 "⸠https://quillmere.org/⸡" "Bot/2.1 (+⸠http://tarnwick.com/bot⸡)"'
      longer-host-then-shorter: "⸠www.quillmere.org⸡ is ⸠quillmere.org⸡, not ⸠quillmere.org.uk⸡"
      same-in-other-case: "⸠https://quillmere.org/Docs⸡ is not ⸠https://quillmere.org/docs⸡"
      host-and-ip-in-brackets: "Received: from ⸠mail.quillmere.org⸡ (⸠mail.quillmere.org⸡ [⸠192.0.2.17⸡]) for <⸠help@example.com⸡>;"
      json-list: '["⸠https://quillmere.org/a⸡", "⸠https://tarnwick.com/b⸡"]'
      numbered-list: "1. ⸠https://quillmere.org/a⸡\n2. ⸠tarnwick.com⸡\n3) ⸠help@example.com⸡\n"
      byte-order-mark: "\uFEFF⸠https://quillmere.org/docs⸡ and ⸠tarnwick.com⸡"
      after-a-near-miss: "Neither notes.txt nor http:// nor a@b, but ⸠https://quillmere.org/docs⸡"
      signature: "Thanks,\n-- \nQuillmere Ltd. | Tel. +1 555 0100\n⸠help@quillmere.com⸡\n⸠www.quillmere.com⸡\n"
  - rule: SPAN-SIZE
    dimensions:
      many-urls: {what: This many URLs in a text, text: "□", repeat: "⸠https://quillmere.org/#⸡\n"}
      many-bare: {what: This many bare hosts in a text, text: "□", repeat: "⸠shop#.quillmere.com⸡ "}
      many-mail: {what: This many addresses in a text, text: "□", repeat: "⸠desk#@example.com⸡, "}
    values: 6 25 120
  - rule: SPAN-SIZE
    dimensions:
      late: {what: Links after this many characters, text: "□ ⸠https://quillmere.org/docs⸡ ⸠tarnwick.com⸡ ⸠help@example.com⸡", fill: "Nothing to see yet. "}
    values: 300 1100 5000

plain:
  - rule: HOST-TLD
    dimensions:
      no-link: {what: Ordinary text with no link, text: "□"}
    values:
      sentences: "It rained. We stayed in. Nobody called."
      latin-abbreviations: "Fruit, e.g. pears, i.e. food, etc. and so on"
      initials: "J.R.R. Smith, Ph.D., of the U.S.A."
      times-of-day: "Open from 9 a.m. to 5:30 p.m. or 17.30"
      german-abbreviations: "Obst, z.B. Birnen, d.h. Essen u.a."
      russian-abbreviations: "Фрукты, т.е. груши и т.д."
      missing-space: "It was late.Then we left.Nobody saw"
      missing-space-in-small-letters: "it was late.then we left.nobody saw"
      word-starts-with-tld: "it was late.coming home took hours.organs played"
      dots-between-words: "Well...maybe..perhaps not"
      documents: "Open report.pdf, notes.txt, budget.xlsx or letter.docx"
      images: "Attach photo.jpg, logo.png or clip.mp4"
      source-files: "Edit index.html, main.js, style.css and config.json"
      archives: "Unpack atlas-2.14.tar.gz or run setup.exe"
      dot-files: "Edit .gitignore, .env and .bashrc"
      library-names: "Built with Node.js and Vue.js"
      method-calls: "Call console.log(x) or os.path.join(a, b)"
      tld-alone: "The .com boom and the .org registry"
      spaces-around-dot: "quillmere . com or quillmere .com or quillmere. com"
      comma-for-dot: "quillmere,com is a typo"
      one-letter-tld: "See fig.a or main.c"
      tld-and-digit: "Open backup.com1 or notes.org2"
      chinese-sentences: "今天下雨。我们在家。没有人来。"
      localhost-alone: "It runs on localhost for now"
  - rule: HOST-TLD
    dimensions:
      no-link-ending: {what: Dotted names that end in no TLD, text: atlas.□, each: " or "}
    values:
      documents: pdf txt doc docx xls xlsx ppt pptx csv rtf odt epub tex rst
      media: jpg jpeg png gif svg webp ico mp3 mp4 wav avi mkv ogg
      source: js ts jsx tsx css html htm php asp aspx jsp cpp go rb cs kt lua sql vue
      data: json xml yaml yml toml ini cfg conf env log lock db dat bak tmp old
      programs: exe dll bin bat msi dmg apk deb rpm jar iso gz tar rar
      attributes: path core util utils main text value length type size get set init error config client server user
      private-networks:
        text: local localhost localdomain internal lan home corp test example invalid
        # Developers have asked libraries to link this one.
        may_be_linked: atlas.test
      misspelt: con cmo ocm comm ogr nte
  - rule: HOST-IPV4
    dimensions:
      no-link-number: {what: Numbers with no link, text: "□"}
    values:
      decimals: "It is 3.14 or 0.5 or .75"
      prices: "It costs $19.99 or 1.299,00 €"
      thousands: "About 1.000.000 people"
      versions: "Upgrade 2.14.0 to v3.1 or 4.0.0-rc.1"
      long-version: "Build 120.0.6099.129 is out"
      dates: "On 11.03.2024 or 2024.03.11 or 3/11/2024"
      times: "At 09:30:00.125 or 16:9"
      phone-numbers: "Call 555.010.0199 or 01.55.50.10.01"
      section-number: "See section 4.2.1.3.5 below"
      octet-over-255: "Neither 192.168.1.256 nor 300.1.2.3 is an address"
      hardware-address: "The card is 00:1a:2b:3c:4d:5e"
  - rule: HOST-LABEL
    level: should
    prose_only: true
    dimensions:
      no-link-typo: {what: A mistyped link, text: "Try □ now"}
    values:
      two-dots-in-url: https://www..quillmere.com/docs
      two-dots-in-address: help@quillmere..com
      hyphen-before-dot: www.quillmere-.com
      hyphen-after-dot: www.-quillmere.com
      no-host: https:///docs
      dot-before-at: {text: maria.@example.com, rule: MAIL-DOTS}
      address-with-no-tld: {text: help@quillmere, rule: MAIL-HANDLE}
      misspelt-tld: {text: help@quillmere.con, rule: HOST-TLD}
      unassigned-country: {text: quillmere.zz, rule: HOST-TLD}
      port-of-five-nines: {text: "https://quillmere.com:99999/", rule: HOST-VALID}
      port-of-six-digits: {text: "https://quillmere.com:808080/", rule: HOST-VALID}
  - rule: MAIL-HANDLE
    dimensions:
      no-link-at: {what: An `@` that makes no address, text: "□"}
    values:
      mention: "Thanks @maria and @jo_keller!"
      price: "Ten pears @ 0.50 or 10@0.45"
      place: "Meet me@home or @ noon"
      package-version: "Install atlas@2.14.0 or atlas@latest"
      scoped-package: "Install @atlas/core now"
      image-scale: "Use logo@2x.png here"
      decorator: "Add @app.route above it"
      spelled-out: "Write to maria at example dot com"
      no-host: "Write to maria@ today"
  - rule: SCHEME
    dimensions:
      no-link-scheme: {what: Something like a scheme with no link, text: "□"}
    values:
      scheme-alone: "It starts with http:// or https:// as usual"
      scheme-as-word: "Use https: it is safer than http or ftp."
      mailto-alone: "A mailto: link opens the mail program"
      protocol-version: "It speaks HTTP/1.1 and TCP/IP"
      www-alone: "Leave out the www. at the start"
      scope-operator: "Call std::vector or Text::Atlas"
      comment: "x = 1; // the default"
      glued-comment: "x = 1; //default"
      unix-path: "Look in /usr/local/bin or ./docs/index.html"
      windows-path: 'Look in C:\Users\Public\notes.txt'
      script: "Never write javascript:alert(1) there"
      slashes-between-words: "Yes and/or no, 24/7, w/o doubt"

chat:
  # Whole links as people paste and type them in messages. These weigh nothing in documents.
  - &chat
    rule: SPAN-EXACT
    level: should
    usual: true
    dimensions:
      chat-last: {what: A link that ends a message, text: "have a look □"}
      chat-spaced: {what: A link inside a message, text: "try □ it works"}
      chat-first: {what: A link that starts a message, text: "□ is the one"}
    values:
      <<: &commonest
        short-link: "⸠http://q.co/Xk4mPz9Ra1⸡"
        paste: "⸠http://paste.quillmere.com/2284783/⸡"
        site: "⸠http://quillmere.com⸡"
        www: "⸠www.quillmere.com⸡"
        name: "⸠quillmere.com⸡"
        www-page: "⸠www.quillmere.com/AtlasShop⸡"
      shortener: "⸠http://qml.ly/2xKd4aT⸡"
      country-shortener: "⸠https://qml.gl/Rt7bWq⸡"
      clip: "⸠https://quill.be/dK3w-9gXcQ4⸡"
      video: "⸠https://www.quillmere.com/watch?v=dK3w_9gXcQ4&t=42⸡"
      profile: "⸠https://www.quillmere.com/atlas.shop/⸡"
      messenger: "⸠http://quill.me/ti/p/@atlas⸡"
      thread: "⸠http://quillmereforums.org/showthread.php?t=704120⸡"
      help-page: "⸠https://help.quillmere.com/community/FirstSteps⸡"
      article: "⸠http://www.quillmere.com/2024/03/how-to-read-an-old-map-of-the-coast.html⸡"
      www-country: "⸠www.quillmere.co.uk⸡"
      www-net: "⸠www.quillmere.net⸡"
      www-digits: "⸠www.quill4u.com⸡"
      www-capitals: "⸠WWW.QUILLMERE.COM⸡"
      www-deep-page: "⸠www.quillmere.com/shop/maps/coast⸡"
      name-capital: "⸠QuillMere.com⸡"
      name-org: "⸠quillmere.org⸡"
      name-net: "⸠quillmere.net⸡"
      name-country: "⸠quillmere.co.uk⸡"
      name-tv: "⸠quillmere.tv⸡"
      name-biz: "⸠quillmere.biz⸡"
      subdomain: "⸠packages.quillmere.com⸡"
      name-page: "⸠quillmere.com/AtlasShop⸡"
      name-short-link: "⸠qml.ly/2xKd4aT⸡"
      name-messenger: "⸠q.me/atlasshop⸡"
      address: {text: "⸠info@quillmere.com⸡", rule: MAIL-END}
  - <<: *chat
    dimensions:
      chat-stop: {what: A link before a full stop in a message, text: "it is on □. have fun", rule: END-SOFT}
      chat-question: {what: A link that ends a question, text: "did you try □?⟧", rule: END-SOFT}
      chat-label: {what: A link directly after a label, text: "Web:□ or call us"}
    values: *commonest
