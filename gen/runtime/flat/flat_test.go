package flat

import (
	"fmt"
	"testing"
)

func TestEachDemandHasItsEdge(t *testing.T) {
	for _, c := range []struct {
		rule          Rule
		field         any
		good, bad     string
		wantComplaint string
	}{
		{Rule{Minimum: new(0.5)}, new(float64), "0.5", "0.4", "must be at least 0.5"},
		{Rule{ExclusiveMinimum: new(0.0)}, new(float64), "0.1", "0", "must be more than 0"},
		{Rule{Maximum: new(1e7)}, new(int), "10000000", "10000001", "must be at most 10000000"},
		{Rule{MinLength: 2}, new(string), "ab", "é", "must have at least 2 characters"},
		{Rule{MaxLength: new(1)}, new(string), "é", "ab", "must have at most 1 characters"},
		{Rule{Pattern: "^a/"}, new(string), "a/b", "ab", "must match the pattern ^a/"},
		{Rule{Enum: []string{"1", "2"}}, new(int), "2", "3", "must be one of 1, 2"},
	} {
		if err := c.rule.Set(c.field, c.good); err != nil {
			t.Errorf("%s gives %v", c.good, err)
		}
		if err := c.rule.Set(c.field, c.bad); fmt.Sprint(err) != c.wantComplaint {
			t.Errorf("%s gives %v", c.bad, err)
		}
	}
}

func TestListIsSetWholeOrNotAtAll(t *testing.T) {
	rule := Rule{MinItems: 1, MaxItems: new(2), Items: &Rule{Maximum: new(9.0)}}
	for want, entries := range map[string][]string{
		"[1 9] <nil>": {"1", "9"},
		"[5] must have at least 1 entries, not 0": {},
		"[5] must have at most 2 entries, not 3":  {"1", "2", "3"},
		"[5] entry 2 must be at most 9":           {"1", "10"},
	} {
		list := []int{5}
		err := rule.SetList(&list, entries)
		if got := fmt.Sprint(list, err); got != want {
			t.Errorf("%q gives %s", entries, got)
		}
	}
}
