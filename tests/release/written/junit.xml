<?xml version="1.0" encoding="utf-8"?>
<testsuites tests="3" failures="1" errors="1" time="0.018">
  <testsuite tests="3" failures="1" errors="1" time="0.018" name="rdsolve verify" skipped="0">
    <testcase classname="rdsolve" name="inputs/solo.toml" time="0.004" />
    <testcase classname="rdsolve" name="inputs/wrong.toml" time="0.014">
      <failure message="legal: &quot;plank1 pink1 pink-6&quot;: expected to be legal, but it breaks [plank-support] pink1 can't lie on pink-6: there is no stone on island 6; [plank-reach] pink1 is too short: pink-6 needs size 6 (its ends are 123.63 mm apart and pink1 reaches 85 mm)">legal: "plank1 pink1 pink-6": expected to be legal, but it breaks [plank-support] pink1 can't lie on pink-6: there is no stone on island 6; [plank-reach] pink1 is too short: pink-6 needs size 6 (its ends are 123.63 mm apart and pink1 reaches 85 mm)</failure>
    </testcase>
    <testcase classname="rdsolve" name="inputs/misspelt.toml" time="0.000">
      <error message="stoens: unknown key; did you mean &quot;stones&quot;?">stoens: unknown key; did you mean "stones"?</error>
    </testcase>
  </testsuite>
</testsuites>
