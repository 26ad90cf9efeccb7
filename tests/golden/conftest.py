def pytest_addoption(parser):
    parser.addoption(
        "--refresh-goldens", action="store_true", help="write each sample's .units file anew"
    )
