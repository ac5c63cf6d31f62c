import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.custom.CustomAnalyzer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.search.uhighlight.Passage;
import org.apache.lucene.search.uhighlight.PassageFormatter;
import org.apache.lucene.search.uhighlight.UnifiedHighlighter;
import org.apache.lucene.search.uhighlight.WholeBreakIterator;
import org.apache.lucene.util.QueryBuilder;
import org.apache.lucene.util.Version;

/** A linkproof adapter for a Lucene analyzer and its highlighter. Put your own filters in `analyzer`. */
public class Adapter {
    static Analyzer analyzer(boolean readsHtml, boolean foldsAccents) throws IOException {
        var builder = CustomAnalyzer.builder().withTokenizer("standard").addTokenFilter("lowercase");
        if (readsHtml) builder.addCharFilter("htmlStrip");
        if (foldsAccents) builder.addTokenFilter("asciiFolding");
        return builder.build();
    }

    /** Words are judged before accents are folded, and before any stemming. */
    static List<Object> findWords(String page) throws IOException {
        var words = new ArrayList<Object>();
        try (var analyzer = analyzer(true, false); var tokens = analyzer.tokenStream("page", page)) {
            var term = tokens.addAttribute(CharTermAttribute.class);
            var offsets = tokens.addAttribute(OffsetAttribute.class);
            tokens.reset();
            while (tokens.incrementToken()) {
                words.add(Map.of("start", offsets.startOffset(), "end", offsets.endOffset(), "text", term.toString()));
            }
        }
        return words;
    }

    static List<Object> search(String page, String text) throws IOException {
        var hits = new ArrayList<Object>();
        try (var ofQuery = analyzer(false, true); var ofPage = analyzer(true, true)) {
            var highlighter = new UnifiedHighlighter(null, ofPage) {
                @Override protected BreakIterator getBreakIterator(String field) {
                    return new WholeBreakIterator();
                }

                @Override protected Set<HighlightFlag> getFlags(String field) {
                    return Set.of(HighlightFlag.PHRASES, HighlightFlag.WEIGHT_MATCHES); // A phrase is one hit.
                }
            };
            highlighter.setFormatter(new PassageFormatter() {
                @Override public Object format(Passage[] passages, String content) {
                    for (var passage : passages) {
                        for (int match = 0; match < passage.getNumMatches(); match++) {
                            hits.add(List.of(passage.getMatchStarts()[match], passage.getMatchEnds()[match]));
                        }
                    }
                    return content;
                }
            });
            var query = new QueryBuilder(ofQuery).createPhraseQuery("page", text);
            if (query != null) highlighter.highlightWithoutSearcher("page", query, page, 1);
        }
        return hits;
    }

    public static void main(String[] arguments) throws IOException {
        var gson = new Gson();
        var greeting = Map.of("name", "lucene-words", "version", Version.LATEST.toString(),
            "ops", List.of("words", "search"), "offsets", "utf16", "options", List.of(), "without", List.of("attributes"));
        var lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        var replies = new PrintStream(System.out, true, StandardCharsets.UTF_8);
        for (String line; (line = lines.readLine()) != null; ) {
            var request = gson.fromJson(line, JsonObject.class);
            if (request.has("linkproof")) {
                replies.println(gson.toJson(greeting));
                continue;
            }
            var page = request.get("input").getAsString();
            var isSearch = request.get("op").getAsString().equals("search");
            var result = isSearch ? search(page, request.get("query").getAsString()) : findWords(page);
            replies.println(gson.toJson(Map.of("id", request.get("id"), "result", result)));
        }
    }
}
