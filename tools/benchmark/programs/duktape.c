// A JavaScript engine.
// Packages: duktape-dev
#include "/usr/share/duktape/duktape.c"

static const char script[] =
    "var out = [], words = {};"
    "for (var i = 0; i < 3000; i++) {"
    "  var w = (i * 2654435761 % 977).toString(36);"
    "  words[w] = (words[w] || 0) + i;"
    "}"
    "var keys = Object.keys(words).sort();"
    "out.push(keys.length, keys.join('').replace(/([a-f])(\\d)/g, "
    "'$2$1').slice(50, 90));"
    "out.push(JSON.stringify(JSON.parse(JSON.stringify(words))).length);"
    "try { null.x } catch (e) { out.push(e.name) } finally { out.push('done') }"
    "function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2) }"
    "out.push(fib(18), Math.PI.toFixed(9), new Date(1e12).toISOString());"
    "out.push(encodeURIComponent('a b/c'), new Uint8Array([1, 2, 300])[2]);"
    "out.push(Duktape.enc('base64', 'memory'), eval('(function (a) { return a "
    "* 7 })')(6));"
    "Duktape.gc(); out.join('|')";

int main(void) {
  duk_context *context = duk_create_heap_default();
  int failed = duk_peval_string(context, script);
  puts(duk_safe_to_string(context, -1));
  duk_destroy_heap(context);
  return failed;
}
