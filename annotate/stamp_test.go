package annotate

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/core/record"
)

func TestReadingQuicklyAgreesWithJSON(t *testing.T) {
	sum := hash.Sum{1}
	write := record.Write{GVK: schema.GroupVersionKind{Version: "v1", Kind: "ConfigMap"}, Sent: map[string]any{}}
	packed := write.Encode(sum, record.MaxLiveCheck)
	encoded := func(c LiveCheck) string {
		text, err := c.Encode()
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	for _, c := range []struct {
		why, text       string
		quick, readable bool
	}{
		{"Encode wrote a record alone", encoded(LiveCheck{Record: packed}), true, true},
		{"Encode writes the record last", encoded(LiveCheck{
			Intent: "00", Extra: "11", Live: sum, View: sum, Watch: []string{"a"}, Truncated: true,
			Repair: &Repair{Paths: []string{"b"}}, Adopted: []string{"manager"}, Record: packed,
		}), true, true},
		{"a path spells the record's key", encoded(LiveCheck{Ignore: []string{`,"record":"x"}`}, Record: packed}), true, true},
		{"a later release has added a key", `{"v":1,"later":true,"record":"RECORD"}`, true, true},

		{"there is no record", encoded(LiveCheck{Intent: "00"}), false, true},
		{"a tool has sorted the keys", `{"record":"RECORD","v":1}`, false, true},
		{"a tool has added spaces", `{"v": 1, "record": "RECORD"}`, false, true},
		{"a key follows the record", `{"v":1,"record":"RECORD","intent":"00"}`, false, true},
		{"an object inside has a key of that name", `{"v":1,"later":{"a":1,"record":"x"},"record":"RECORD"}`, false, true},
		{"of two records, the last counts", `{"v":1,"record":"x","record":"RECORD"}`, false, true},

		{"the version is newer", `{"v":10,"record":"RECORD"}`, false, false},
		{"there is no version", `{"intent":"00","record":"RECORD"}`, false, false},
		{"another key has the wrong type", `{"v":1,"watch":1,"record":"RECORD"}`, false, false},
		{"a brace is not closed", `{"v":1,"repair":{"manager":"a","record":"RECORD"}`, false, false},
		{"text follows the JSON", `{"v":1,"record":"RECORD"}"}`, false, false},
		{"the record is damaged", `{"v":1,"record":"xRECORD"}`, false, false},
	} {
		text := strings.Replace(c.text, `RECORD"`, packed+`"`, 1)
		if _, quick := readQuickly(text, sum); quick != c.quick {
			t.Errorf("%s: readQuickly answers %t", c.why, quick)
		}
		var want versioned
		if c.readable {
			if err := json.Unmarshal([]byte(text), &want); err != nil {
				t.Fatalf("%s: %v", c.why, err)
			}
		}
		if got, err := readLiveCheck(text, sum); (err == nil) != c.readable || !reflect.DeepEqual(got, want.LiveCheck) {
			t.Errorf("%s: got %+v, %v, want %+v", c.why, got, err, want.LiveCheck)
		}
	}
}
