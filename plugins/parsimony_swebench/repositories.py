"""The languages that benchmarks give their repositories, in sets whose rows do not say.

A task's fix or its own label comes first. This keeps it on its board even without a clone.
"""

_BY_LANGUAGE = {
    "python": """astropy/astropy django/django matplotlib/matplotlib mwaskom/seaborn pallets/flask
        psf/requests pydata/xarray pylint-dev/pylint pytest-dev/pytest scikit-learn/scikit-learn
        sphinx-doc/sphinx sympy/sympy""",
    "go": """caddyserver/caddy cli/cli gin-gonic/gin gohugoio/hugo grpc/grpc-go hashicorp/terraform
        prometheus/prometheus zeromicro/go-zero""",
    "php": """briannesbitt/carbon laravel/framework php-cs-fixer/php-cs-fixer
        phpoffice/phpspreadsheet""",
    "javascript": """anuraghazra/github-readme-stats axios/axios expressjs/express iamkun/dayjs
        immutable-js/immutable-js mrdoob/three.js preactjs/preact""",
    "typescript": "babel/babel darkreader/darkreader facebook/docusaurus vuejs/core",
    "c": """facebook/zstd jqlang/jq micropython/micropython ponylang/ponyc redis/redis
        valkey-io/valkey""",
    "cpp": "catchorg/catch2 fmtlib/fmt nlohmann/json simdjson/simdjson yhirose/cpp-httplib",
    "java": """alibaba/fastjson2 apache/druid apache/dubbo apache/lucene elastic/logstash
        fasterxml/jackson-core fasterxml/jackson-databind fasterxml/jackson-dataformat-xml
        google/gson googlecontainertools/jib javaparser/javaparser mockito/mockito
        projectlombok/lombok reactivex/rxjava""",
    "ruby": """faker-ruby/faker fastlane/fastlane fluent/fluentd jekyll/jekyll jordansissel/fpm
        rubocop/rubocop""",
    "rust": """astral-sh/ruff burntsushi/ripgrep clap-rs/clap nushell/nushell rayon-rs/rayon
        serde-rs/serde sharkdp/bat sharkdp/fd tokio-rs/axum tokio-rs/bytes tokio-rs/tokio
        tokio-rs/tracing uutils/coreutils""",
}

LANGUAGES = {repo: name for name, repos in _BY_LANGUAGE.items() for repo in repos.split()}
