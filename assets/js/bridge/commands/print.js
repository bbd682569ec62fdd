// Opens the browser's print dialog, which can also save a PDF.
export default function printPage() {
  print();
}
