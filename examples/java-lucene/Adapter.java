import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.lucene.analysis.standard.UAX29URLEmailTokenizer;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.TypeAttribute;
import org.apache.lucene.util.Version;

/** A linkproof adapter for Lucene's UAX29URLEmailTokenizer. Put your extractor in place of findLinks. */
public class Adapter {
    static List<int[]> findLinks(String text, boolean findsAll) throws IOException {
        var spans = new ArrayList<int[]>();
        try (var tokenizer = new UAX29URLEmailTokenizer()) {
            var offsets = tokenizer.addAttribute(OffsetAttribute.class);
            var type = tokenizer.addAttribute(TypeAttribute.class);
            if (findsAll) {
                tokenizer.setMaxTokenLength(65536); // By default it splits a link after 255 characters.
            }
            tokenizer.setReader(new StringReader(text));
            tokenizer.reset();
            while (tokenizer.incrementToken()) {
                if (type.type().equals("<URL>") || type.type().equals("<EMAIL>")) {
                    spans.add(new int[] {offsets.startOffset(), offsets.endOffset()});
                }
            }
        }
        return spans;
    }

    public static void main(String[] arguments) throws IOException {
        var gson = new Gson();
        var findsAll = List.of(arguments).contains("--all");
        var name = findsAll ? "lucene+all" : "lucene";
        var greeting = Map.of("name", name, "version", Version.LATEST.toString(), "offsets", "utf16", "options", List.of());
        var lines = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = lines.readLine()) != null; ) {
            var request = gson.fromJson(line, JsonObject.class);
            System.out.println(gson.toJson(request.has("linkproof")
                ? greeting
                : Map.of("id", request.get("id"), "result", findLinks(request.get("input").getAsString(), findsAll))));
        }
    }
}
